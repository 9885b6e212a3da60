package io.lakesync.lake.parquet;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.parquet.fetching.PrefetchPlanner;
import io.lakesync.lake.parquet.fetching.PrefetchedStream;
import io.lakesync.lake.parquet.fetching.RangeRequestFile;
import io.lakesync.lake.parquet.pages.ColumnChunkSelection;
import io.lakesync.lake.parquet.pages.LibraryPageReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/**
 * Writes a file's rows to a local file with small row groups, in the same order and schema.
 * Parquet's library decodes and encodes all the values, so none passes through LakeSync's decoders.
 */
record SmallRowGroupRewriter(RangeRequestFile source, ParquetMetadata footer) {
  private static final int ROWS_BETWEEN_SIZE_CHECKS = 100;

  void writeTo(Path target, long rowGroupBytes) throws IOException {
    MessageType schema = footer.getFileMetaData().getSchema();
    Map<String, String> metadata = new HashMap<>(footer.getFileMetaData().getKeyValueMetaData());
    // The writer sets this key itself, and refuses to be given it.
    metadata.remove(ParquetWriter.OBJECT_MODEL_NAME_PROP);
    MessageColumnIO columns =
        new ColumnIOFactory(footer.getFileMetaData().getCreatedBy()).getColumnIO(schema);
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(target))
            .withType(schema)
            .withExtraMetaData(metadata)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withRowGroupSize(rowGroupBytes)
            .withDictionaryEncoding(false)
            .withMinRowCountForPageSizeCheck(1)
            .withMaxRowCountForPageSizeCheck(ROWS_BETWEEN_SIZE_CHECKS)
            .build()) {
      for (BlockMetaData group : footer.getBlocks()) {
        if (group.getRowCount() > 0) {
          RecordReader<Group> rows =
              columns.getRecordReader(pagesOf(group), new GroupRecordConverter(schema));
          for (long row = 0; row < group.getRowCount(); row++) {
            writer.write(rows.read());
          }
        }
      }
    }
  }

  private PageReadStore pagesOf(BlockMetaData group) throws IOException {
    PrefetchPlanner requests = new PrefetchPlanner(source, PrefetchPlanner.DEFAULT_WINDOW_BYTES);
    List<PrefetchedStream> streams =
        requests.addRowGroup(
            group.getColumns().stream()
                .map(chunk -> List.of(ColumnChunkSelection.rangeOf(chunk)))
                .toList());
    requests.finish();
    PrefetchedStream.startAll(streams);
    Map<ColumnPath, PageReader> pages = new HashMap<>();
    for (ColumnChunkMetaData chunk : group.getColumns()) {
      pages.put(chunk.getPath(), new LibraryPageReader(chunk, streams.get(pages.size())));
    }
    return new PageReadStore() {
      @Override
      public PageReader getPageReader(ColumnDescriptor column) {
        return requireNonNull(pages.get(ColumnPath.get(column.getPath())));
      }

      @Override
      public long getRowCount() {
        return group.getRowCount();
      }
    };
  }
}
