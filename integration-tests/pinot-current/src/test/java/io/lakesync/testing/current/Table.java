package io.lakesync.testing.current;

import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.executor.task.ColumnarOrRowSegmentBuilder;
import io.lakesync.generator.table.SchemaColumnReader;
import io.lakesync.generator.table.ValidatingMirrorConfigReader;
import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Vector;
import io.lakesync.pinot.PinotJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/**
 * A Pinot table with the one dimension "c". Each part is JSON fields, in single quotes.
 *
 * @param field the column's, besides its name
 */
record Table(String field, String schemaExtras, String configExtras) {
  static final String PARTITIONED =
      """
      'tableIndexConfig': {'segmentPartitionConfig': {'columnPartitionMap':
        {'c': {'functionName': 'Murmur', 'numPartitions': 4}}}}
      """;

  static Table of(String field) {
    return new Table(field, "", "");
  }

  Table withSchema(String extras) {
    return new Table(field, ", " + extras, configExtras);
  }

  Table withConfig(String extras) {
    return new Table(field, schemaExtras, ", " + extras);
  }

  Schema schema() {
    return parse(
        "{'schemaName': 't', 'dimensionFieldSpecs': [{'name': 'c', %s}]%s}"
            .formatted(field, schemaExtras),
        Schema.class);
  }

  /** As the controller saves it. */
  TableConfig config() {
    TableConfig config = typedConfig();
    ValidatingMirrorConfigReader.enableNullHandling(config, schema());
    return config;
  }

  TableConfig typedConfig() {
    return parse(
        """
        {'tableName': 't', 'tableType': 'OFFLINE', 'tenants': {}, 'metadata': {},
         'segmentsConfig': {'replication': '1'}, 'tableIndexConfig': {}%s}
        """
            .formatted(configExtras),
        TableConfig.class);
  }

  void check() {
    check(config());
  }

  void check(TableConfig config) {
    MirrorSettings settings =
        MirrorSettings.parse(TaskType.DELTA, Map.of("delta.ingestion.table.uri", "/t"));
    ValidatingMirrorConfigReader.mirror(settings, config, schema(), null);
  }

  /** Builds a segment as a minion does, and loads it as a server does. */
  ImmutableSegment load(Path scratch, Type type, Object... values) throws Exception {
    return ImmutableSegmentLoader.load(
        build(scratch, type, values).toFile(), new IndexLoadingConfig(config(), schema()));
  }

  Path build(Path scratch, Type type, Object... values) throws Exception {
    Source source = new Source(type, values);
    Snapshot snapshot = source.latest();
    Recipe recipe =
        Recipe.of(
            snapshot,
            SchemaColumnReader.of(schema()),
            Map.of(),
            TimeColumnAndPruning.of(PinotJson.parseObject(config().toJsonString())),
            new DeclaredIngestionFunctions(Map.of(), Optional.empty()),
            RecordedFilter.ALL);
    SegmentSpec spec =
        new SegmentSpec("segment", List.of(Source.SLICE), Part.WHOLE, Map.of("key", "value"));
    TaskPlan plan =
        new TaskPlan(
            "/t",
            snapshot,
            SnapshotStamp.of(snapshot, 0),
            schema().toSingleLineJsonString(),
            recipe,
            List.of(spec),
            List.of(),
            /* rowMaps= */ false,
            SegmentLayout.of(PinotJson.parseObject(config().toJsonString())));
    return new ColumnarOrRowSegmentBuilder(plan, config(), false)
        .build(source, spec, Files.createTempDirectory(scratch, "build"));
  }

  private static <T> T parse(String json, Class<T> type) {
    return PinotJson.fromJson(json.replace('\'', '"'), type);
  }

  private static final class Source implements LakeTable {
    static final Slice SLICE = new Slice("slice", "", 1, false, "");

    private final Type type;
    private final Object[] values;

    Source(Type type, Object[] values) {
      this.type = type;
      this.values = values;
    }

    @Override
    public Snapshot latest() {
      return at("0");
    }

    @Override
    public Snapshot at(String id) {
      return new Snapshot("t", id, "", List.of(Field.of("c", type)), "");
    }

    @Override
    public void slices(Snapshot snapshot, Consumer<Slice> sink) {
      sink.accept(SLICE);
    }

    @Override
    public Optional<Backlog> backlog(String id, Snapshot upTo) {
      return Optional.empty();
    }

    @Override
    public void slices(
        Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
      throw new AssertionError("Only a filter may ask for bounds");
    }

    @Override
    public int rowGroups(Slice slice) {
      return 1;
    }

    @Override
    public void read(
        Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
      sink.accept(new Batch(values.length, List.of(new Vector.Boxed(values))));
    }

    @Override
    public void readByLibrary(
        Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
      read(snapshot, slice, Part.WHOLE, columns, sink);
    }

    @Override
    public void close() {}
  }
}
