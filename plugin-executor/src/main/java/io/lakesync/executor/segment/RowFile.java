package io.lakesync.executor.segment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.segment.SegmentLimits;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows in a local file, to be read back any number of times in the order of their adding. */
final class RowFile {
  private static final int BUFFER = 1 << 16;

  private final Path file;
  private final List<PinotColumn> columns;
  private long rows;

  /** Null once the adding has ended, so that a finished file holds no buffer. */
  private @Nullable DataOutputStream writer;

  RowFile(Path file, List<PinotColumn> columns) throws IOException {
    this.file = file;
    this.columns = columns;
    this.writer =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), BUFFER));
  }

  void add(@Nullable Object[] row) {
    rows++;
    DataOutputStream out = requireNonNull(writer);
    try {
      for (int i = 0; i < row.length; i++) {
        write(out, columns.get(i), row[i]);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends the adding. */
  void finish() throws IOException {
    if (writer != null) {
      writer.close();
      writer = null;
    }
  }

  void delete() throws IOException {
    finish();
    Files.delete(file);
  }

  /** One pass over the rows. */
  final class Cursor implements Closeable {
    private final DataInputStream in;
    private final @Nullable Object[] row = new Object[columns.size()];
    private long read;

    Cursor() throws IOException {
      in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER));
    }

    /** Moves to the next row, if there is one. */
    boolean advance() throws IOException {
      if (read == rows) {
        return false;
      }
      for (int i = 0; i < row.length; i++) {
        row[i] = read(in, columns.get(i));
      }
      read++;
      return true;
    }

    /** The current row, in an array that is then used again. */
    @Nullable Object[] row() {
      return row;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  private static @Nullable Object read(DataInputStream in, PinotColumn column) throws IOException {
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

  private static void write(DataOutputStream out, PinotColumn column, @Nullable Object value)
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
