package io.lakesync.executor.segment;

import io.lakesync.core.segment.StoredValueConverter;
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
final class RowSpoolRecordReader implements RecordReader {
  private final SortingRowSpool spool;
  private final List<StoredValueConverter> columns;
  private SortingRowSpool.Pass pass;

  RowSpoolRecordReader(SortingRowSpool spool, List<StoredValueConverter> columns)
      throws IOException {
    this.spool = spool;
    this.columns = columns;
    this.pass = spool.new Pass();
  }

  @Override
  public void init(File file, @Nullable Set<String> fields, @Nullable RecordReaderConfig config) {
    throw new UnsupportedOperationException("The constructor has opened the spool");
  }

  @Override
  public boolean hasNext() {
    return pass.hasNext();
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
    pass.next(row -> fill(reuse, row));
    return reuse;
  }

  private void fill(GenericRow target, @Nullable Object[] row) {
    for (int i = 0; i < columns.size(); i++) {
      String column = columns.get(i).column().name();
      if (row[i] == null) {
        target.putDefaultNullValue(column, columns.get(i).nullValue());
      } else {
        target.putValue(column, row[i]);
      }
    }
  }

  @Override
  public void rewind() throws IOException {
    pass.close();
    pass = spool.new Pass();
  }

  @Override
  public void close() throws IOException {
    pass.close();
  }
}
