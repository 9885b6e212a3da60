package io.lakesync.benchmarks.pinot;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.pinot.plugin.inputformat.parquet.ParquetNativeRecordReader;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.jspecify.annotations.Nullable;

/**
 * Pinot's own Parquet reader, made to give the rows that LakeSync gives. It is the native reader,
 * which Pinot 1.5 picks for a file of Spark's, but from the plugin of 0.11, since not every Maven
 * mirror has a later one. This class adds the scale of decimals, as the later one does, and skips
 * deleted rows.
 */
@SuppressWarnings("serial") // A current Pinot's readers are Serializable, for Spark jobs.
final class StockParquetRecordReader implements RecordReader {
  private final RecordReader file = new ParquetNativeRecordReader();
  private final Map<String, Integer> scales = new HashMap<>();
  private final GenericRow skipped = new GenericRow();
  private final BitSet deleted;
  private final double share;
  private long end;
  private int position;

  /**
   * The job's folder has the deleted rows' positions, as the bytes of a bit set.
   *
   * @param share how much of the file to read, up to 1
   */
  StockParquetRecordReader(Path job, double share) throws IOException {
    this.share = share;
    this.deleted = BitSet.valueOf(Files.readAllBytes(job.resolve("deleted")));
  }

  @Override
  public void init(
      File dataFile,
      @Nullable Set<String> fieldsToRead,
      @Nullable RecordReaderConfig recordReaderConfig)
      throws IOException {
    try (ParquetFileReader footer = ParquetFileReader.open(new LocalInputFile(dataFile.toPath()))) {
      end = (long) (footer.getRecordCount() * share);
      for (Type column : footer.getFileMetaData().getSchema().getFields()) {
        if (column.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal) {
          scales.put(column.getName(), decimal.getScale());
        }
      }
    }
    file.init(dataFile, fieldsToRead, recordReaderConfig);
  }

  @Override
  public boolean hasNext() {
    try {
      for (; deleted.get(position) && file.hasNext(); position++) {
        file.next(skipped);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return position < end && file.hasNext();
  }

  @Override
  public GenericRow next() throws IOException {
    return next(new GenericRow());
  }

  @Override
  public GenericRow next(GenericRow reuse) throws IOException {
    position++;
    GenericRow row = file.next(reuse);
    scales.forEach(
        (column, scale) ->
            row.putValue(column, BigDecimal.valueOf((Long) row.getValue(column), scale)));
    return row;
  }

  @Override
  public void rewind() throws IOException {
    position = 0;
    file.rewind();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
