package io.lakesync.executor.segment;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.executor.rows.StoredValueCodec;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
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
        StoredValueCodec.write(out, columns.get(i), row[i]);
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
        row[i] = StoredValueCodec.read(in, columns.get(i));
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
}
