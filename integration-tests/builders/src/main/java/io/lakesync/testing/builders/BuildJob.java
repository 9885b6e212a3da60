package io.lakesync.testing.builders;

import io.lakesync.core.JsonObject;
import io.lakesync.core.isolation.ClassLoaderIsolatedTable;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.generator.table.IngestionFunctionsReader;
import io.lakesync.generator.table.SchemaColumnReader;
import io.lakesync.generator.table.ValidatingMirrorConfigReader;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.table.TaskEntries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/**
 * A mirror's whole first load as one segment.
 *
 * @param table the table config as the controller would save it
 */
public record BuildJob(TableConfig table, TaskPlan plan) {
  /** One way to build. */
  public interface Builder {
    Path build(LakeTable source, SegmentSpec spec, Path folder) throws Exception;
  }

  /** Reads {@code schema.json} and {@code table.json}, whose task entry names the source. */
  public static BuildJob read(Path folder) throws IOException {
    Schema schema = Schema.fromString(Files.readString(folder.resolve("schema.json")));
    TableConfig table =
        PinotJson.fromJson(Files.readString(folder.resolve("table.json")), TableConfig.class);
    ValidatingMirrorConfigReader.enableNullHandling(table, schema);
    MirrorSettings settings = TaskEntries.settings(TaskType.DELTA, table);
    try (LakeTable source = ClassLoaderIsolatedTable.open(TaskType.DELTA, settings.location())) {
      Snapshot snapshot = source.latest();
      List<Slice> slices = new ArrayList<>();
      source.slices(snapshot, slices::add);
      JsonObject config = PinotJson.parseObject(table.toJsonString());
      Recipe recipe =
          Recipe.of(
              snapshot,
              SchemaColumnReader.of(schema),
              settings.columnSources(),
              TimeColumnAndPruning.of(config),
              IngestionFunctionsReader.of(config.child("ingestionConfig"), schema),
              RecordedFilter.ALL);
      SegmentSpec spec = new SegmentSpec("segment", slices, Part.WHOLE, Map.of("key", "value"));
      return new BuildJob(
          table,
          new TaskPlan(
              settings.location().uri(),
              snapshot,
              SnapshotStamp.of(snapshot, 0),
              schema.toSingleLineJsonString(),
              recipe,
              List.of(spec),
              List.of(),
              /* rowMaps= */ false,
              SegmentLayout.of(config)));
    }
  }

  /** The same job with this many partitions of its key, of which a build has the first. */
  public BuildJob withPartitions(int count) {
    List<SegmentPartitioning> columns = new ArrayList<>(plan.layout().partitioned());
    plan.layout()
        .key()
        .map(key -> new SegmentPartitioning(key.column(), key.function(), count, key.options()))
        .ifPresent(key -> columns.set(0, key));
    return new BuildJob(
        table,
        new TaskPlan(
            plan.uri(),
            plan.snapshot(),
            plan.goal(),
            plan.schema(),
            plan.recipe(),
            plan.orders(),
            plan.masks(),
            plan.rowMaps(),
            new SegmentLayout(plan.layout().sortedColumn(), columns)));
  }

  /** A copy of its own, since Pinot's loader changes it. */
  public Schema schema() throws IOException {
    return Schema.fromString(plan.schema());
  }

  /** Builds in a new folder, and returns the segment's. */
  public Path build(Builder builder, Part part, Path folder) throws Exception {
    SegmentSpec whole = plan.orders().get(0);
    Location location = TaskEntries.settings(TaskType.DELTA, table).location();
    try (LakeTable source = ClassLoaderIsolatedTable.open(TaskType.DELTA, location)) {
      return builder.build(
          source,
          new SegmentSpec(whole.segment(), whole.slices(), part, whole.provenance()),
          Files.createDirectory(folder));
    }
  }
}
