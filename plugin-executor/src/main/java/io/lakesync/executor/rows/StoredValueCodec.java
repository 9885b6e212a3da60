package io.lakesync.executor.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.segment.SegmentLimits;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Writes the values that Pinot columns store to scratch files, and reads them back. */
public final class StoredValueCodec {
  private StoredValueCodec() {}

  public static @Nullable Object read(DataInputStream in, PinotColumn column) throws IOException {
    if (!in.readBoolean()) {
      return null;
    }
    if (!column.multiValue()) {
      return readScalar(in, column.type());
    }
    Object[] values = new Object[in.readInt()];
    for (int i = 0; i < values.length; i++) {
      values[i] = readScalar(in, column.type());
    }
    return values;
  }

  public static void write(DataOutputStream out, PinotColumn column, @Nullable Object value)
      throws IOException {
    out.writeBoolean(value != null);
    if (value instanceof Object[] values) {
      out.writeInt(values.length);
      for (Object item : values) {
        writeScalar(out, column, item);
      }
    } else if (value != null) {
      writeScalar(out, column, value);
    }
  }

  private static void writeScalar(DataOutputStream out, PinotColumn column, Object value)
      throws IOException {
    switch (column.type()) {
      case BOOLEAN, INT -> out.writeInt((Integer) value);
      case LONG, TIMESTAMP -> out.writeLong((Long) value);
      case FLOAT -> out.writeFloat((Float) value);
      case DOUBLE -> out.writeDouble((Double) value);
      case BYTES -> writeBytes(out, column, (byte[]) value);
      case BIG_DECIMAL, STRING, JSON -> writeBytes(out, column, value.toString().getBytes(UTF_8));
    }
  }

  private static void writeBytes(DataOutputStream out, PinotColumn column, byte[] bytes)
      throws IOException {
    SegmentLimits.checkValue(column, bytes.length);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static Object readScalar(DataInputStream in, PinotType type) throws IOException {
    return switch (type) {
      case BOOLEAN, INT -> in.readInt();
      case LONG, TIMESTAMP -> in.readLong();
      case FLOAT -> in.readFloat();
      case DOUBLE -> in.readDouble();
      case BYTES -> in.readNBytes(in.readInt());
      case BIG_DECIMAL -> new BigDecimal(new String(in.readNBytes(in.readInt()), UTF_8));
      case STRING, JSON -> new String(in.readNBytes(in.readInt()), UTF_8);
    };
  }
}
