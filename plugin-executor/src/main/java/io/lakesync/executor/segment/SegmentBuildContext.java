package io.lakesync.executor.segment;

import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.TimeColumn;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.segment.SegmentPropertiesFileWriter;
import io.lakesync.core.segment.UnencodableColumnTracker;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.executor.work.HeapBudget;
import io.lakesync.executor.work.SourceReadLimits;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.lakesync.pinot.table.FieldConfigEntry;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Adler32;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.spi.ColumnMetadata;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/** The plan, config and schema of one segment's build, and the steps that both builders have. */
public final class SegmentBuildContext {
  /** A reader holds a row group, which is seldom larger than this, and a page of each column. */
  private static final long LARGE_ROW_GROUP = 256L << 20;

  private final TaskPlan plan;
  private final TableConfig table;
  private final boolean hybrid;
  private final Schema schema;
  private final Set<Object> rangeIndexed;
  private final Optional<SegmentPartitioning> partitioning;
  private final RowMapRecorder rowMap;

  /** Takes the rows of a segment. */
  public interface BatchSink {
    /** Returns those of the batch's rows that it leaves out of the segment. */
    BitSet add(Batch batch);
  }

  public SegmentBuildContext(TaskPlan plan, TableConfig table, boolean hybrid) throws IOException {
    if (!TimeColumn.of(PinotJson.parseObject(table.toJsonString())).equals(plan.recipe().time())) {
      throw new Refusal("The time column changed during the swap. The next run plans anew.");
    }
    this.plan = plan;
    this.rowMap = new RowMapRecorder(plan.rowMaps());
    this.table = table;
    this.hybrid = hybrid;
    this.schema = Schema.fromString(plan.schema());
    JsonObject config = PinotJson.parseObject(table.toJsonString());
    this.partitioning = SegmentPartitioning.of(config);
    this.rangeIndexed = new HashSet<>(config.child("tableIndexConfig").list("rangeIndexColumns"));
    FieldConfigEntry.of(config).stream()
        .filter(field -> field.kinds().contains("range"))
        .forEach(field -> rangeIndexed.add(field.column()));
  }

  public Recipe recipe() {
    return plan.recipe();
  }

  public Schema schema() {
    return schema;
  }

  public RowMapRecorder rowMap() {
    return rowMap;
  }

  /** Hands over the segment's rows, from one thread at a time. */
  public void read(LakeTable source, SegmentSpec spec, List<Field> fields, BatchSink sink)
      throws Exception {
    readAhead(source, spec, rowMap.columnsToRead(fields))
        .forEach(
            spec.slices(),
            slice ->
                rowMap.nextSlice(
                    slice, () -> source.deletedRows(plan.snapshot(), slice, spec.part()), sink));
  }

  private SliceReadAhead readAhead(LakeTable source, SegmentSpec spec, List<Field> fields) {
    return new SliceReadAhead(
        (slice, to) ->
            SourceReadLimits.read(
                table.getTableName(),
                Math.min(slice.bytes() / spec.part().count(), LARGE_ROW_GROUP) * 5 / 4,
                Executors.callable(
                    () -> source.read(plan.snapshot(), slice, spec.part(), fields, to))));
  }

  /** The position among these of the column that the segment's rows must be sorted by, if any. */
  public OptionalInt sortedColumn(List<PinotColumn> columns) {
    List<String> names = table.getIndexingConfig().getSortedColumn();
    String sorted = names == null || names.isEmpty() ? "" : names.get(0);
    return IntStream.range(0, columns.size())
        .filter(i -> columns.get(i).name().equals(sorted) && !columns.get(i).multiValue())
        .findAny();
  }

  /** An empty time range. The table must have a time column. */
  public SegmentTimeRange newTimeRange() {
    return new SegmentTimeRange(table, hybrid, schema.getSpecForTimeColumn(recipe().time().name()));
  }

  public SegmentGeneratorConfig config(
      SegmentSpec spec, Path folder, UnencodableColumnTracker hazards) throws IOException {
    String planned =
        Provenance.fromMetadata(spec.provenance()).map(Provenance::partitioning).orElse("");
    if (!planned.isEmpty() && !planned.equals(SegmentPartitioning.hash(partitioning))) {
      throw new Refusal("segmentPartitionConfig changed during the swap. The next run plans anew.");
    }
    SegmentGeneratorConfig config =
        new SegmentGeneratorConfig(SegmentBuildConfigs.forValues(table, schema, hazards), schema);
    config.setOutDir(folder.toString());
    config.setSegmentName(spec.segment());
    Map<String, String> custom = new TreeMap<>();
    rowMap.save(spec, folder).forEach((key, value) -> custom.put("custom." + key, value));
    config.setCustomProperties(custom);
    return config;
  }

  /** Adds the table's indexes, which each server would otherwise build, and then the checksum. */
  public Path finish(Path segment, UnencodableColumnTracker hazards) throws Exception {
    TableConfig indexed = SegmentBuildConfigs.forIndexes(table, schema, hazards);
    correctMetadata(segment, hazards.withNulCharacters());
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

  private void correctMetadata(Path segment, Set<String> withNuls) throws Exception {
    if (partitioning.isEmpty() && rangeIndexed.isEmpty() && withNuls.isEmpty()) {
      return;
    }
    SegmentMetadataImpl metadata = new SegmentMetadataImpl(segment.toFile());
    Map<String, String> changes = new TreeMap<>();
    // A partition hint fails on a segment with no partition, even one that has no rows.
    if (partitioning.isPresent() && metadata.getTotalDocs() == 0) {
      changes.put(
          SegmentPropertiesFileWriter.columnKey(partitioning.get().column(), "partitionValues"),
          "0");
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
