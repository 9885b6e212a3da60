package io.lakesync.lake.parquet.pages;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decodes DELTA_BYTE_ARRAY, in which each value is a prefix of the one before plus a suffix, and
 * DELTA_LENGTH_BYTE_ARRAY, which has only the suffixes. The lengths of all prefixes come first,
 * then those of all suffixes, and then the suffixes.
 */
final class DeltaByteArrayDecoder implements PageValueDecoder {
  private final ByteBuffer bytes;
  private final @Nullable DeltaIntegerDecoder prefixLengths;
  private final DeltaIntegerDecoder suffixLengths;
  private long longestBound;
  private long totalBytes;
  private byte[] value;

  /**
   * Takes ownership of the buffer.
   *
   * @param before the decoder of an earlier page, whose last value writers before parquet-mr 1.8
   *     took the first prefix from (PARQUET-246)
   */
  DeltaByteArrayDecoder(
      ByteBuffer bytes, boolean hasPrefixes, @Nullable DeltaByteArrayDecoder before) {
    this.bytes = bytes;
    this.value = before == null ? new byte[0] : before.value;
    this.prefixLengths = hasPrefixes ? passLengths() : null;
    this.suffixLengths = passLengths();
  }

  /** The length of all the page's values together. */
  long totalBytes() {
    return totalBytes;
  }

  @Override
  public void readBinaries(BinaryValueBuffer into, int count) {
    for (int i = 0; i < count; i++) {
      int prefix =
          prefixLengths == null
              ? 0
              : Objects.checkIndex((int) prefixLengths.next(), value.length + 1);
      int suffix = Objects.checkIndex((int) suffixLengths.next(), bytes.remaining() + 1);
      if (value.length < prefix + suffix) {
        value = Arrays.copyOf(value, prefix + suffix);
      }
      bytes.get(value, prefix, suffix);
      into.add(value, 0, prefix + suffix);
    }
  }

  @Override
  public int binariesWithin(int count, long limit) {
    return (int) Math.min(count, limit / Math.max(1, longestBound) + 1);
  }

  /**
   * Moves past a list of lengths, whose end is found only by decoding it, and returns it unread.
   */
  private DeltaIntegerDecoder passLengths() {
    DeltaIntegerDecoder unread = new DeltaIntegerDecoder(bytes.duplicate(), Integer.SIZE);
    DeltaIntegerDecoder lengths = new DeltaIntegerDecoder(bytes, Integer.SIZE);
    long longest = 0;
    while (lengths.hasNext()) {
      long length = lengths.next();
      longest = Math.max(longest, length);
      totalBytes += length;
    }
    longestBound += longest;
    return unread;
  }
}
