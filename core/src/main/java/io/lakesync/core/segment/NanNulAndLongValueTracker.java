package io.lakesync.core.segment;

import io.lakesync.core.mirror.columns.PinotColumn;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Notes the columns of one segment whose values Pinot's usual encodings cannot hold. */
public final class NanNulAndLongValueTracker {
  private static final int LONG_VALUE = 1024;

  private final List<PinotColumn> columns;
  private final BitSet nans = new BitSet();
  private final BitSet zeros = new BitSet();
  private final BitSet negativeZeros = new BitSet();
  private final BitSet nulCharacters = new BitSet();
  private final BitSet longValues = new BitSet();

  public NanNulAndLongValueTracker(List<PinotColumn> columns) {
    this.columns = columns;
  }

  public void add(int column, @Nullable Object value) {
    if (value instanceof Object[] values) {
      Arrays.stream(values).forEach(item -> add(column, item));
    } else if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      if (Double.isNaN(number)) {
        nans.set(column);
      } else if (number == 0) {
        (Double.compare(number, 0) < 0 ? negativeZeros : zeros).set(column);
      }
    } else if (value instanceof String text) {
      addLength(column, text.length());
      if (text.indexOf('\0') >= 0) {
        nulCharacters.set(column);
      }
    } else if (value instanceof byte[] bytes) {
      addLength(column, bytes.length);
    }
  }

  public void addLength(int column, int length) {
    if (length > LONG_VALUE) {
      longValues.set(column);
    }
  }

  /**
   * The columns with NaN or with both zeros. A dictionary's search takes NaN for any number above
   * the rest, and finds only one of the zeros.
   */
  public Set<String> unsearchable() {
    return names(i -> nans.get(i) || (zeros.get(i) && negativeZeros.get(i)));
  }

  /** The columns with a value over 1 KB. Pinot sizes a raw chunk for 1,000 of the longest. */
  public Set<String> withLongValues() {
    return names(longValues::get);
  }

  /**
   * The columns with a NUL in a string, for which Pinot's row builder may record a wrong minimum or
   * maximum. The columnar builder notes none, since it checks those two itself.
   */
  public Set<String> withNulCharacters() {
    return names(nulCharacters::get);
  }

  private Set<String> names(IntPredicate which) {
    return IntStream.range(0, columns.size())
        .filter(which)
        .mapToObj(i -> columns.get(i).name())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
