package io.lakesync.executor.rows;

import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.lake.api.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a function, such as a hash, on the values that one Pinot column stores. It does so once
 * for each entry of a dictionary, and never for an entry that no row uses.
 */
public final class StoredValueFunctionEvaluator {
  private final StoredValueConverter converter;
  private final ToLongFunction<@Nullable Object> function;
  private final BitSet known = new BitSet();
  private long[] byCode = {};
  private @Nullable Vector dictionary;

  /** The function gets null for a null, not the column's default. */
  public StoredValueFunctionEvaluator(
      StoredValueConverter converter, ToLongFunction<@Nullable Object> function) {
    this.converter = converter;
    this.function = function;
  }

  /** The result for one row of a vector of the converter's source. */
  @SuppressWarnings("ReferenceEquality") // Batches that share a dictionary share the object.
  public long at(Vector vector, int row) {
    if (!(vector instanceof Vector.Coded coded) || coded.codes()[row] < 0) {
      return evaluate(vector, row);
    }
    if (coded.dictionary() != dictionary) {
      dictionary = coded.dictionary();
      known.clear();
    }
    int code = coded.codes()[row];
    if (!known.get(code)) {
      if (code >= byCode.length) {
        byCode = Arrays.copyOf(byCode, Math.max(code + 1, 2 * byCode.length));
      }
      byCode[code] = evaluate(vector, row);
      known.set(code);
    }
    return byCode[code];
  }

  private long evaluate(Vector vector, int row) {
    return function.applyAsLong(converter.apply(vector.get(row, converter.source().type())));
  }
}
