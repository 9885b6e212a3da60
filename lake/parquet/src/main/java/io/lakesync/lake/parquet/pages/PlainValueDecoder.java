package io.lakesync.lake.parquet.pages;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Decodes the PLAIN encoding, in which values simply follow one another. */
@SuppressWarnings("ByteBufferBackingArray") // Pages are on the heap, and their offset is added.
final class PlainValueDecoder implements PageValueDecoder {
  private final PrimitiveTypeName type;
  private final int width;
  private final ByteBuffer bytes;
  private long booleansRead;

  /** Takes ownership of the buffer, which must be on the heap. */
  PlainValueDecoder(PrimitiveType type, ByteBuffer bytes) {
    this.type = type.getPrimitiveTypeName();
    this.width = widthOf(type);
    this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Decodes BYTE_STREAM_SPLIT, which is PLAIN with the values' first bytes first, and so on. */
  static PlainValueDecoder ofSplitBytes(PrimitiveType type, ByteBuffer streams) {
    int width = widthOf(type);
    byte[] plain = new byte[streams.remaining()];
    if (width == 0 || plain.length % width != 0) {
      throw new IllegalStateException("a page does not hold a whole number of values");
    }
    for (int stream = 0; stream < width; stream++) {
      for (int at = stream; at < plain.length; at += width) {
        plain[at] = streams.get();
      }
    }
    return new PlainValueDecoder(type, ByteBuffer.wrap(plain));
  }

  /** The bytes of each value, or 0 if they vary or are less than one. */
  private static int widthOf(PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> Long.BYTES + Integer.BYTES;
      case FIXED_LEN_BYTE_ARRAY -> type.getTypeLength();
      case BOOLEAN, BINARY -> 0;
    };
  }

  @Override
  public void readNumbers(long[] into, int from, int to) {
    if (type == PrimitiveTypeName.BOOLEAN) {
      readBooleans(into, from, to);
    } else if (width == Long.BYTES) {
      take(to - from).asLongBuffer().get(into, from, to - from);
    } else {
      IntBuffer ints = take(to - from).asIntBuffer();
      for (int i = from; i < to; i++) {
        into[i] = ints.get(i - from);
      }
    }
  }

  private void readBooleans(long[] into, int from, int to) {
    if (booleansRead + to - from > (long) bytes.remaining() * Byte.SIZE) {
      throw PackedBitsReader.tooFewValues();
    }
    byte[] page = bytes.array();
    long bit = PackedBitsReader.bitPosition(bytes) + booleansRead;
    for (int i = from; i < to; i++, bit++) {
      into[i] = page[(int) (bit >>> 3)] >> (int) (bit & 7) & 1;
    }
    booleansRead += to - from;
  }

  @Override
  public void readBinaries(BinaryValueBuffer into, int count) {
    if (type != PrimitiveTypeName.BINARY) {
      into.addAll(take(count), width, count);
      return;
    }
    byte[] page = bytes.array();
    int origin = bytes.arrayOffset();
    int at = bytes.position();
    for (int i = 0; i < count; i++) {
      int length = bytes.getInt(at);
      at += Integer.BYTES;
      if (length < 0 || length > bytes.limit() - at) {
        throw PackedBitsReader.tooFewValues();
      }
      into.add(page, origin + at, length);
      at += length;
    }
    bytes.position(at);
  }

  @Override
  public int binariesWithin(int count, long limit) {
    if (bytes.remaining() <= limit) {
      return count;
    }
    if (type != PrimitiveTypeName.BINARY) {
      return (int) Math.min(count, limit / width + 1);
    }
    int fitting = 0;
    long at = bytes.position();
    long total = 0;
    for (; fitting < count && total <= limit && at < bytes.limit(); fitting++) {
      long length = Integer.toUnsignedLong(bytes.getInt((int) at));
      total += length;
      at += Integer.BYTES + length;
    }
    return fitting;
  }

  /** The bytes of the next values of a fixed width. */
  private ByteBuffer take(int count) {
    if ((long) count * width > bytes.remaining()) {
      throw PackedBitsReader.tooFewValues();
    }
    ByteBuffer values = bytes.slice(bytes.position(), count * width);
    bytes.position(bytes.position() + count * width);
    return values.order(ByteOrder.LITTLE_ENDIAN);
  }
}
