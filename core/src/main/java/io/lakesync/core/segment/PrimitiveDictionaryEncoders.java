package io.lakesync.core.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.TypeCompatibility;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Vector;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * Adds the usual columns' values to a dictionary straight from a batch's arrays, with no object for
 * each value. An encoder takes a row and returns its entry, or {@link #NONE} to leave that row to
 * the {@link StoredValueConverter}, whose results it matches.
 */
final class PrimitiveDictionaryEncoders {
  static final int NONE = -1;

  private final StoredValueConverter converter;
  private final Type source;
  private final DictionaryBuilder entries;

  PrimitiveDictionaryEncoders(StoredValueConverter converter, DictionaryBuilder entries) {
    this.converter = converter;
    this.source = converter.source().type();
    this.entries = entries;
  }

  IntUnaryOperator forVector(Vector vector) {
    if (vector instanceof Vector.Longs longs) {
      return ofLongs(longs.values(), longs.nulls());
    }
    if (vector instanceof Vector.Doubles doubles
        && entries instanceof FixedWidthDictionaryBuilder numbers) {
      return row -> doubles.nulls().get(row) ? NONE : numbers.addFloating(doubles.values()[row]);
    }
    if (vector instanceof Vector.Bytes bytes
        && entries instanceof VarLengthDictionaryBuilder strings) {
      return ofBytes(bytes.data(), bytes.offsets(), bytes.nulls(), strings);
    }
    return row -> NONE;
  }

  private IntUnaryOperator ofLongs(long[] values, BitSet nulls) {
    PinotType type = converter.column().type();
    int scale = source.scale();
    if (entries instanceof VarLengthDictionaryBuilder strings) {
      return type == PinotType.BIG_DECIMAL
          ? row -> nulls.get(row) ? NONE : strings.addDecimal(values[row], scale)
          : row -> NONE;
    }
    FixedWidthDictionaryBuilder numbers = (FixedWidthDictionaryBuilder) entries;
    if (type == PinotType.FLOAT || type == PinotType.DOUBLE) {
      return row ->
          nulls.get(row)
              ? NONE
              : numbers.addFloating(BigDecimal.valueOf(values[row], scale).doubleValue());
    }
    if (!TypeCompatibility.isTime(source)) {
      return row -> nulls.get(row) ? NONE : numbers.addWhole(values[row]);
    }
    LongUnaryOperator count = converter.timeCounter().orElse(null);
    return count == null
        ? row -> NONE
        : row -> nulls.get(row) ? NONE : numbers.addWhole(count.applyAsLong(values[row]));
  }

  private IntUnaryOperator ofBytes(
      byte[] data, int[] offsets, BitSet nulls, VarLengthDictionaryBuilder strings) {
    if (source.kind() == Type.Kind.DECIMAL) {
      int scale = source.scale();
      return converter.column().type() == PinotType.BIG_DECIMAL
          ? row ->
              nulls.get(row)
                  ? NONE
                  : strings.addDecimal(data, offsets[row], offsets[row + 1], scale)
          : row -> NONE;
    }
    // A string has no more characters than bytes.
    int declared = converter.column().maxLength();
    int limit = declared == 0 ? Integer.MAX_VALUE : declared;
    boolean text = source.kind() == Type.Kind.STRING;
    return row -> {
      int length = offsets[row + 1] - offsets[row];
      boolean asItIs =
          !nulls.get(row) && length <= limit && (!text || isUtf8(data, offsets[row], length));
      return asItIs ? strings.addBytes(data, offsets[row], length) : NONE;
    };
  }

  /** False also for the replacement character itself, which only costs time. */
  private static boolean isUtf8(byte[] data, int from, int length) {
    int all = 0;
    for (int at = from; at < from + length; at++) {
      all |= data[at];
    }
    return all >= 0 || new String(data, from, length, UTF_8).indexOf('\uFFFD') < 0;
  }
}
