package io.lakesync.executor.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.TypeCompatibility;
import io.lakesync.executor.values.ColumnValueConverter;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Vector;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * What a {@link ColumnValueConverter} does to the usual columns, with no object for each value. A
 * shortcut takes a row and returns its entry, or {@link #NONE} to leave the row to the conversion.
 */
final class Shortcuts {
  static final int NONE = -1;

  private final ColumnValueConverter conversion;
  private final Type source;
  private final Entries entries;

  Shortcuts(ColumnValueConverter conversion, Entries entries) {
    this.conversion = conversion;
    this.source = conversion.source().type();
    this.entries = entries;
  }

  IntUnaryOperator through(Vector vector) {
    if (vector instanceof Vector.Longs longs) {
      return ofLongs(longs.values(), longs.nulls());
    }
    if (vector instanceof Vector.Doubles doubles && entries instanceof NumberEntries numbers) {
      return row -> doubles.nulls().get(row) ? NONE : numbers.addFloating(doubles.values()[row]);
    }
    if (vector instanceof Vector.Bytes bytes && entries instanceof BlobEntries blobs) {
      return ofBytes(bytes.data(), bytes.offsets(), bytes.nulls(), blobs);
    }
    return row -> NONE;
  }

  private IntUnaryOperator ofLongs(long[] values, BitSet nulls) {
    PinotType type = conversion.column().type();
    int scale = source.scale();
    if (entries instanceof BlobEntries blobs) {
      return type == PinotType.BIG_DECIMAL
          ? row -> nulls.get(row) ? NONE : blobs.addDecimal(values[row], scale)
          : row -> NONE;
    }
    NumberEntries numbers = (NumberEntries) entries;
    if (type == PinotType.FLOAT || type == PinotType.DOUBLE) {
      return row ->
          nulls.get(row)
              ? NONE
              : numbers.addFloating(BigDecimal.valueOf(values[row], scale).doubleValue());
    }
    if (!TypeCompatibility.isTime(source)) {
      return row -> nulls.get(row) ? NONE : numbers.addWhole(values[row]);
    }
    LongUnaryOperator count = conversion.timeCounter().orElse(null);
    return count == null
        ? row -> NONE
        : row -> nulls.get(row) ? NONE : numbers.addWhole(count.applyAsLong(values[row]));
  }

  private IntUnaryOperator ofBytes(byte[] data, int[] offsets, BitSet nulls, BlobEntries blobs) {
    if (source.kind() == Type.Kind.DECIMAL) {
      int scale = source.scale();
      return conversion.column().type() == PinotType.BIG_DECIMAL
          ? row ->
              nulls.get(row) ? NONE : blobs.addDecimal(data, offsets[row], offsets[row + 1], scale)
          : row -> NONE;
    }
    // A string has no more characters than bytes.
    int declared = conversion.column().maxLength();
    int limit = declared == 0 ? Integer.MAX_VALUE : declared;
    boolean text = source.kind() == Type.Kind.STRING;
    return row -> {
      int length = offsets[row + 1] - offsets[row];
      boolean asItIs =
          !nulls.get(row) && length <= limit && (!text || isUtf8(data, offsets[row], length));
      return asItIs ? blobs.addBytes(data, offsets[row], length) : NONE;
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
