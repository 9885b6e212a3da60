package io.lakesync.executor.segment;

import io.lakesync.core.JsonObject;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.segment.NanNulAndLongValueTracker;
import io.lakesync.core.segment.SegmentPropertiesFileWriter;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.executor.work.HeapBudget;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.lakesync.pinot.table.FieldConfigEntry;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Adler32;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.spi.ColumnMetadata;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/** Corrects the metadata of a built segment, and adds its indexes and its checksum. */
final class SegmentIndexAndMetadataFinisher {
  private final TaskPlan plan;
  private final TableConfig table;
  private final Schema schema;
  private final Set<Object> rangeIndexed;

  SegmentIndexAndMetadataFinisher(TaskPlan plan, TableConfig table, Schema schema) {
    this.plan = plan;
    this.table = table;
    this.schema = schema;
    JsonObject config = PinotJson.parseObject(table.toJsonString());
    this.rangeIndexed = new HashSet<>(config.child("tableIndexConfig").list("rangeIndexColumns"));
    FieldConfigEntry.of(config).stream()
        .filter(field -> field.kinds().contains("range"))
        .forEach(field -> rangeIndexed.add(field.column()));
  }

  /** Adds the table's indexes, which each server would otherwise build, and then the checksum. */
  Path finish(Path segment, int partition, NanNulAndLongValueTracker hazards) throws Exception {
    TableConfig indexed = SegmentBuildTableConfigs.forIndexes(table, schema, hazards);
    correctMetadata(segment, partition, hazards.withNulCharacters());
    // Some of Pinot's index builders hold a column, and its index, on the heap.
    HeapBudget.BUILDING.within(
        2 * FileUtils.sizeOfDirectory(segment.toFile()),
        () -> {
          DictionaryValueLogSuppressor.around(
              () ->
                  PinotAdapter.current()
                      .addIndexes(segment, indexed, Schema.fromString(plan.schema())));
          return segment;
        });
    Path creation =
        SegmentDirectoryPaths.findSegmentDirectory(segment.toFile())
            .toPath()
            .resolve(V1Constants.SEGMENT_CREATION_META);
    Files.deleteIfExists(creation);
    ByteBuffer record = ByteBuffer.allocate(2 * Long.BYTES);
    Files.write(
        creation, record.putLong(checksum(segment)).putLong(System.currentTimeMillis()).array());
    return segment;
  }

  private void correctMetadata(Path segment, int partition, Set<String> withNuls) throws Exception {
    Optional<SegmentPartitioning> partitioning = plan.layout().key();
    if (partitioning.isEmpty() && rangeIndexed.isEmpty() && withNuls.isEmpty()) {
      return;
    }
    SegmentMetadataImpl metadata = new SegmentMetadataImpl(segment.toFile());
    Map<String, String> changes = new TreeMap<>();
    // A partition hint fails on a segment with no partition, even one that has no rows.
    if (partitioning.isPresent()) {
      requireOnly(partition, metadata.getColumnMetadataFor(partitioning.get().column()));
      changes.put(
          SegmentPropertiesFileWriter.columnKey(partitioning.get().column(), "partitionValues"),
          Integer.toString(partition));
    }
    // Pinot adds no range index to a sorted column, yet scans one that has no dictionary.
    for (Object name : rangeIndexed) {
      ColumnMetadata column = metadata.getColumnMetadataFor(name.toString());
      if (column != null
          && column.getTotalDocs() > 0
          && column.isSorted()
          && !column.hasDictionary()) {
        changes.put(SegmentPropertiesFileWriter.columnKey(name.toString(), "isSorted"), "false");
      }
    }
    // Pinot would skip the segment by a wrong bound.
    Set<String> removed = new HashSet<>();
    for (String column : withNuls) {
      removed.add(SegmentPropertiesFileWriter.columnKey(column, "minValue"));
      removed.add(SegmentPropertiesFileWriter.columnKey(column, "maxValue"));
      changes.put(SegmentPropertiesFileWriter.columnKey(column, "minMaxValueInvalid"), "true");
    }
    SegmentPropertiesFileWriter.update(
        SegmentDirectoryPaths.findMetadataFile(segment.toFile()).toPath(), changes, removed);
  }

  /** Brokers would skip the segment for some of its rows, if routing and Pinot ever disagreed. */
  private static void requireOnly(int partition, ColumnMetadata key) {
    Set<Integer> found = key.getPartitions();
    if (found != null && !Set.of(partition).containsAll(found)) {
      throw new IllegalStateException(
          "Pinot finds the partitions %s in a segment of partition %s".formatted(found, partition));
    }
  }

  private static long checksum(Path segment) throws IOException {
    CheckedOutputStream sum =
        new CheckedOutputStream(OutputStream.nullOutputStream(), new Adler32());
    try (Stream<Path> paths = Files.walk(segment)) {
      for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
        Files.copy(file, sum);
      }
    }
    return sum.getChecksum().getValue();
  }
}
