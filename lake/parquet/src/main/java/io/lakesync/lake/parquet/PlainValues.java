package io.lakesync.lake.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** A page of plain numbers or strings, read in place. The library goes through a stream. */
final class PlainValues extends ValuesReader {
  private final PrimitiveTypeName type;
  private final ByteBuffer bytes;

  /** Takes the buffer over, which must be on the heap. */
  PlainValues(PrimitiveTypeName type, ByteBuffer bytes) {
    this.type = type;
    this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
  }

  static boolean reads(PrimitiveTypeName type) {
    return switch (type) {
      case INT32, INT64, FLOAT, DOUBLE, BINARY -> true;
      default -> false;
    };
  }

  @Override
  public int readInteger() {
    return bytes.getInt();
  }

  @Override
  public long readLong() {
    return bytes.getLong();
  }

  @Override
  public float readFloat() {
    return bytes.getFloat();
  }

  @Override
  public double readDouble() {
    return bytes.getDouble();
  }

  @Override
  public Binary readBytes() {
    int length = bytes.getInt();
    int start = Objects.checkFromIndexSize(bytes.position(), length, bytes.limit());
    bytes.position(start + length);
    return Binary.fromConstantByteArray(bytes.array(), bytes.arrayOffset() + start, length);
  }

  @Override
  public void skip() {
    switch (type) {
      case INT32, FLOAT -> readInteger();
      case INT64, DOUBLE -> readLong();
      default -> readBytes();
    }
  }
}
