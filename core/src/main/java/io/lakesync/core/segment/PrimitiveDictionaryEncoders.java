package io.lakesync.core.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.TypeCompatibility;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Adds the usual columns' values to a dictionary straight from a batch's arrays, with no object for
 * each value. It leaves other values to the {@link StoredValueConverter}, whose results it matches.
 */
final class PrimitiveDictionaryEncoders {
  static final int NULL = -1;
  static final int NOT_ENCODED = -2;

  private static final long HIGH_BITS = 0x8080808080808080L;

  private final PinotType type;
  private final Type source;
  private final DictionaryBuilder entries;
  private final boolean time;
  private final @Nullable LongUnaryOperator timeCounter;

  /** A string has no more characters than bytes. */
  private final int mostBytes;

  PrimitiveDictionaryEncoders(StoredValueConverter converter, DictionaryBuilder entries) {
    this.type = converter.column().type();
    this.source = converter.source().type();
    this.entries = entries;
    this.time = TypeCompatibility.isTime(source);
    this.timeCounter =
        time && entries.type.isFixedWidth() ? converter.timeCounter().orElse(null) : null;
    int declared = converter.column().maxLength();
    this.mostBytes = declared == 0 ? Integer.MAX_VALUE : declared;
  }

  /**
   * Gives each of a range of rows its entry, or {@link #NULL} or {@link #NOT_ENCODED}.
   *
   * @param offset how far after a row's number its place in the codes is
   */
  void encode(Vector vector, int from, int to, int[] codes, int offset) {
    if (vector instanceof Vector.Longs longs && takesLongs()) {
      encodeLongs(longs.values(), longs.nulls(), from, to, codes, offset);
    } else if (vector instanceof Vector.Doubles doubles
        && entries instanceof FixedWidthDictionaryBuilder numbers) {
      for (int row = from; row < to; row++) {
        codes[row + offset] =
            doubles.nulls().get(row) ? NULL : numbers.addFloating(doubles.values()[row]);
      }
    } else if (vector instanceof Vector.Bytes bytes
        && entries instanceof VarLengthDictionaryBuilder strings
        && (source.kind() != Type.Kind.DECIMAL || type == PinotType.BIG_DECIMAL)) {
      encodeBytes(bytes, strings, from, to, codes, offset);
    } else {
      Arrays.fill(codes, from + offset, to + offset, NOT_ENCODED);
    }
  }

  private boolean takesLongs() {
    return entries.type.isFixedWidth()
        ? !time || timeCounter != null
        : type == PinotType.BIG_DECIMAL;
  }

  /** A loop for each conversion, so that the JIT compiler makes no call for each row. */
  private void encodeLongs(long[] values, BitSet nulls, int from, int to, int[] codes, int offset) {
    int scale = source.scale();
    if (!(entries instanceof FixedWidthDictionaryBuilder numbers)) {
      VarLengthDictionaryBuilder decimals = (VarLengthDictionaryBuilder) entries;
      for (int row = from; row < to; row++) {
        codes[row + offset] = nulls.get(row) ? NULL : decimals.addDecimal(values[row], scale);
      }
    } else if (type == PinotType.FLOAT || type == PinotType.DOUBLE) {
      for (int row = from; row < to; row++) {
        codes[row + offset] =
            nulls.get(row)
                ? NULL
                : numbers.addFloating(BigDecimal.valueOf(values[row], scale).doubleValue());
      }
    } else if (timeCounter != null) {
      for (int row = from; row < to; row++) {
        codes[row + offset] =
            nulls.get(row) ? NULL : numbers.addWhole(timeCounter.applyAsLong(values[row]));
      }
    } else {
      for (int row = from; row < to; row++) {
        codes[row + offset] = nulls.get(row) ? NULL : numbers.addWhole(values[row]);
      }
    }
  }

  private void encodeBytes(
      Vector.Bytes bytes,
      VarLengthDictionaryBuilder strings,
      int from,
      int to,
      int[] codes,
      int offset) {
    byte[] data = bytes.data();
    int[] offsets = bytes.offsets();
    boolean decimal = source.kind() == Type.Kind.DECIMAL;
    boolean valid = source.kind() != Type.Kind.STRING || isAscii(data, offsets[from], offsets[to]);
    for (int row = from; row < to; row++) {
      int start = offsets[row];
      int end = offsets[row + 1];
      if (bytes.nulls().get(row)) {
        codes[row + offset] = NULL;
      } else if (decimal) {
        codes[row + offset] = strings.addDecimal(data, start, end, source.scale());
      } else if (end - start <= mostBytes && (valid || isUtf8(data, start, end))) {
        codes[row + offset] = strings.addBytes(data, start, end - start);
      } else {
        codes[row + offset] = NOT_ENCODED;
      }
    }
  }

  /** False also for the replacement character itself, which only costs time. */
  private static boolean isUtf8(byte[] data, int from, int to) {
    return isAscii(data, from, to)
        || new String(data, from, to - from, UTF_8).indexOf('\uFFFD') < 0;
  }

  private static boolean isAscii(byte[] data, int from, int to) {
    long all = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      all |= BigEndianBytes.getLong(data, at);
    }
    for (; at < to; at++) {
      all |= data[at];
    }
    return (all & HIGH_BITS) == 0;
  }
}
