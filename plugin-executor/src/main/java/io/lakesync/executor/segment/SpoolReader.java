package io.lakesync.executor.segment;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.executor.values.PinotRowConverter;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.jspecify.annotations.Nullable;

/** Feeds spooled rows to Pinot's builder, in their stored form and with their nulls marked. */
@SuppressWarnings("serial") // Pinot's interface is serializable, but this is never serialized.
final class SpoolReader implements RecordReader {
  private final RowSpool spool;
  private final PinotRowConverter stored;
  private final List<PinotColumn> columns;
  private DataInputStream in;
  private long row;

  SpoolReader(RowSpool spool, PinotRowConverter stored) throws IOException {
    this.spool = spool;
    this.stored = stored;
    this.columns = stored.columns();
    this.in = spool.open();
  }

  @Override
  public void init(File file, @Nullable Set<String> fields, @Nullable RecordReaderConfig config) {
    throw new UnsupportedOperationException("The constructor has opened the spool");
  }

  @Override
  public boolean hasNext() {
    return row < spool.rows();
  }

  @Override
  public GenericRow next() throws IOException {
    return next(new GenericRow());
  }

  @Override
  public GenericRow next(GenericRow reuse) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    for (int i = 0; i < columns.size(); i++) {
      PinotColumn column = columns.get(i);
      Object value = RowSpool.read(in, column);
      if (value == null) {
        reuse.putDefaultNullValue(column.name(), stored.nullValue(i));
      } else {
        reuse.putValue(column.name(), value);
      }
    }
    row++;
    return reuse;
  }

  @Override
  public void rewind() throws IOException {
    in.close();
    in = spool.open();
    row = 0;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
