package io.lakesync.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;

/**
 * The least that any ingestion could cost: parquet-java decodes every value of a file, and keeps
 * none.
 */
final class ParquetDecodingBaseline {
  private static final OperatingSystemMXBean PROCESS =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  private ParquetDecodingBaseline() {}

  /** The CPU seconds of the best round. */
  static double cpu(Path file, int rounds) throws IOException {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < rounds; round++) {
      long start = PROCESS.getProcessCpuTime();
      decode(file);
      best = Math.min(best, PROCESS.getProcessCpuTime() - start);
    }
    return best / 1e9;
  }

  private static void decode(Path file) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
      MessageType schema = reader.getFileMetaData().getSchema();
      for (int group = 0; group < reader.getRowGroups().size(); group++) {
        try (PageReadStore pages = reader.readRowGroup(group)) {
          ColumnReadStoreImpl columns =
              new ColumnReadStoreImpl(
                  pages,
                  new DummyRecordConverter(schema).getRootConverter(),
                  schema,
                  reader.getFileMetaData().getCreatedBy());
          schema
              .getColumns()
              .forEach(c -> decode(c, columns.getColumnReader(c), pages.getRowCount()));
        }
      }
    }
  }

  private static void decode(ColumnDescriptor column, ColumnReader values, long rows) {
    for (long row = 0; row < rows; row++) {
      if (values.getCurrentDefinitionLevel() == column.getMaxDefinitionLevel()) {
        values.writeCurrentValueToConverter();
      }
      values.consume();
    }
  }
}
