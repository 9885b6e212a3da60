package io.lakesync.lake.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Reads PLAIN-encoded numbers and strings directly from a page's buffer, which is faster than the
 * library's stream.
 */
final class InPlacePlainValuesReader extends ValuesReader {
  private final PrimitiveTypeName type;
  private final ByteBuffer bytes;

  /** Takes ownership of the buffer, which must be on the heap. */
  InPlacePlainValuesReader(PrimitiveTypeName type, ByteBuffer bytes) {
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
