package io.lakesync.executor.segment;

import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.TimeColumn;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.executor.pinot.PropertiesFile;
import io.lakesync.executor.pinot.SegmentVersions;
import io.lakesync.executor.work.HeapBudget;
import io.lakesync.executor.work.SourceReadLimits;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.table.FieldIndexes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.Adler32;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.V1Constants.MetadataKeys;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/** What both builders go by, and the steps that they share. One segment has it to itself. */
public final class Blueprint {
  /** A reader holds a row group, which is seldom larger than this, and a page of each column. */
  private static final long LARGE_ROW_GROUP = 256L << 20;

  private final TaskPlan share;
  private final TableConfig table;
  private final boolean hybrid;
  private final Schema schema;
  private final Set<Object> rangeIndexed;
  private final Optional<SegmentPartitioning> partitioning;

  public Blueprint(TaskPlan share, TableConfig table, boolean hybrid) throws IOException {
    if (!TimeColumn.of(PinotJson.parseObject(table.toJsonString())).equals(share.recipe().time())) {
      throw new Refusal("The time column changed during the swap. The next run plans anew.");
    }
    this.share = share;
    this.table = table;
    this.hybrid = hybrid;
    this.schema = Schema.fromString(share.schema());
    JsonObject config = PinotJson.parseObject(table.toJsonString());
    this.partitioning = SegmentPartitioning.of(config);
    this.rangeIndexed = new HashSet<>(config.child("tableIndexConfig").list("rangeIndexColumns"));
    FieldIndexes.of(config).stream()
        .filter(field -> field.kinds().contains("range"))
        .forEach(field -> rangeIndexed.add(field.column()));
  }

  public Recipe recipe() {
    return share.recipe();
  }

  public Schema schema() {
    return schema;
  }

  /** Hands over the order's rows, from one thread at a time. */
  public void read(LakeTable source, SegmentSpec order, List<Field> fields, Consumer<Batch> sink)
      throws Exception {
    new ReadAhead(
            (slice, to) ->
                SourceReadLimits.read(
                    table.getTableName(),
                    Math.min(slice.bytes() / order.part().count(), LARGE_ROW_GROUP) * 5 / 4,
                    Executors.callable(
                        () -> source.read(share.snapshot(), slice, order.part(), fields, to))))
        .forEach(order.slices(), sink);
  }

  public boolean hasRangeIndex(String column) {
    return rangeIndexed.contains(column);
  }

  /** For a table with a time column. */
  public TimeRange newTimeRange() {
    return new TimeRange(table, hybrid, schema.getSpecForTimeColumn(recipe().time().name()));
  }

  public SegmentGeneratorConfig config(SegmentSpec order, Path folder, Oddities oddities) {
    String planned =
        Provenance.fromMetadata(order.provenance()).map(Provenance::partitioning).orElse("");
    if (!planned.isEmpty() && !planned.equals(SegmentPartitioning.hash(partitioning))) {
      throw new Refusal("segmentPartitionConfig changed during the swap. The next run plans anew.");
    }
    SegmentGeneratorConfig config =
        new SegmentGeneratorConfig(BuildConfig.forValues(table, schema, oddities), schema);
    config.setOutDir(folder.toString());
    config.setSegmentName(order.segment());
    Map<String, String> custom = new TreeMap<>();
    order.provenance().forEach((key, value) -> custom.put("custom." + key, value));
    config.setCustomProperties(custom);
    return config;
  }

  /** Adds the table's indexes, which each server would otherwise build, and then the checksum. */
  public Path finish(Path segment, Oddities oddities) throws Exception {
    TableConfig indexed = BuildConfig.forIndexes(table, schema, oddities);
    // Some of Pinot's index builders hold a column, and its index, on the heap.
    HeapBudget.BUILDING.within(
        2 * FileUtils.sizeOfDirectory(segment.toFile()),
        () -> {
          ValueFilter.around(
              () ->
                  SegmentVersions.addIndexes(segment, indexed, Schema.fromString(share.schema())));
          return segment;
        });
    Path files = SegmentDirectoryPaths.findSegmentDirectory(segment.toFile()).toPath();
    if (partitioning.isPresent() && new SegmentMetadataImpl(segment.toFile()).getTotalDocs() == 0) {
      claimFirstPartition(files, partitioning.get().column());
    }
    Path creation = files.resolve(V1Constants.SEGMENT_CREATION_META);
    Files.deleteIfExists(creation);
    ByteBuffer record = ByteBuffer.allocate(2 * Long.BYTES);
    Files.write(
        creation, record.putLong(checksum(segment)).putLong(System.currentTimeMillis()).array());
    return segment;
  }

  /** A partition hint fails on a segment with no partition, even one that has no rows. */
  private static void claimFirstPartition(Path files, String column) throws Exception {
    PropertiesFile metadata = new PropertiesFile(files.resolve(MetadataKeys.METADATA_FILE_NAME));
    metadata.set(MetadataKeys.Column.getKeyFor(column, MetadataKeys.Column.PARTITION_VALUES), 0);
    metadata.save();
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
