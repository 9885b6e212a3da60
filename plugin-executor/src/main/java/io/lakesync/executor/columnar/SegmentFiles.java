package io.lakesync.executor.columnar;

import io.lakesync.executor.pinot.PropertiesFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.V1Constants.MetadataKeys.Segment;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;

/** Puts written columns together as a segment of Pinot's format 3. */
final class SegmentFiles {
  private static final long BUFFER_MARK = 0xdeadbeefdeafbeadL;

  private SegmentFiles() {}

  static void write(
      Path segment, SegmentGeneratorConfig config, int rows, List<WrittenColumn> columns)
      throws Exception {
    Path folder = Files.createDirectories(segment.resolve("v3"));
    writeBuffers(folder, columns);
    writeMetadata(
        folder.resolve(V1Constants.MetadataKeys.METADATA_FILE_NAME), config, rows, columns);
  }

  /** In the columns' order, so that a task and its twin make the same bytes. */
  private static void writeBuffers(Path folder, List<WrittenColumn> columns) throws Exception {
    PropertiesFile places = new PropertiesFile(folder.resolve(V1Constants.INDEX_MAP_FILE_NAME));
    try (FileChannel all =
        FileChannel.open(
            folder.resolve(V1Constants.INDEX_FILE_NAME),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE)) {
      for (WrittenColumn column : columns) {
        for (Map.Entry<String, Path> buffer : column.buffers().entrySet()) {
          long start = all.position();
          append(buffer.getValue(), all);
          String key = column.spec().getName() + "." + buffer.getKey();
          places.set(key + ".startOffset", start);
          places.set(key + ".size", all.position() - start);
        }
      }
    }
    places.save();
  }

  private static void append(Path buffer, FileChannel all) throws IOException {
    ByteBuffer mark = ByteBuffer.allocate(Long.BYTES).putLong(0, BUFFER_MARK);
    while (mark.hasRemaining()) {
      all.write(mark);
    }
    try (FileChannel file = FileChannel.open(buffer)) {
      long done = 0;
      while (done < file.size()) {
        done += file.transferTo(done, file.size() - done, all);
      }
    }
    Files.delete(buffer);
  }

  private static void writeMetadata(
      Path file, SegmentGeneratorConfig config, int rows, List<WrittenColumn> columns)
      throws Exception {
    PropertiesFile metadata = new PropertiesFile(file);
    metadata.set(Segment.SEGMENT_VERSION, "v3");
    metadata.set(Segment.SEGMENT_PADDING_CHARACTER, "\0");
    metadata.set(Segment.SEGMENT_NAME, config.getSegmentName());
    metadata.set(Segment.TABLE_NAME, config.getTableName());
    metadata.set(Segment.DIMENSIONS, config.getDimensions());
    metadata.set(Segment.METRICS, config.getMetrics());
    metadata.set(Segment.DATETIME_COLUMNS, config.getDateTimeColumnNames());
    metadata.set(Segment.TIME_COLUMN_NAME, config.getTimeColumnName());
    metadata.set(Segment.SEGMENT_TOTAL_DOCS, rows);
    if (config.getStartTime() != null) {
      metadata.set(Segment.SEGMENT_START_TIME, config.getStartTime());
      metadata.set(Segment.SEGMENT_END_TIME, config.getEndTime());
      metadata.set(Segment.TIME_UNIT, config.getSegmentTimeUnit());
    }
    for (Map.Entry<String, String> custom : config.getCustomProperties().entrySet()) {
      metadata.set(custom.getKey(), custom.getValue());
    }
    for (WrittenColumn column : columns) {
      metadata.describe(column.spec(), column.facts(), rows, column.hasDictionary());
    }
    metadata.save();
  }
}
