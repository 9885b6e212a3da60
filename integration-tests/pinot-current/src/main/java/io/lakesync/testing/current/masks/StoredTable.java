package io.lakesync.testing.current.masks;

import io.lakesync.core.mask.MaskFile;
import io.lakesync.core.mask.MaskedSegmentCrc;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.executor.segment.RowNumberColumnLakeTable;
import io.lakesync.executor.task.ColumnarOrRowSegmentBuilder;
import io.lakesync.generator.table.SchemaColumnReader;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.pinot.PinotJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** An {@link IndexedTable} as a controller keeps it: its metadata, and its segments' archives. */
final class StoredTable {
  static final String NAME = "t_OFFLINE";

  private static final Type STRING = Type.of(Type.Kind.STRING);
  private static final Type INT = Type.of(Type.Kind.INT);
  private static final Snapshot SNAPSHOT =
      new Snapshot(
          "t",
          "0",
          "",
          List.of(
              Field.of("id", Type.of(Type.Kind.LONG)),
              Field.of("batch", INT),
              Field.of("city", STRING),
              Field.of("code", STRING),
              Field.of("amount", INT),
              Field.of("price", Type.of(Type.Kind.DOUBLE)),
              Field.of("plain", INT),
              Field.of("note", STRING),
              Field.of("doc", STRING),
              Field.of("tags", Type.list(STRING)),
              Field.of("scores", Type.list(INT)),
              Field.of("place", Type.of(Type.Kind.BINARY))),
          "");

  private final InMemoryPropertyStore store = new InMemoryPropertyStore();
  private final Path deepStore;
  private String config = IndexedTable.CONFIG;
  private int segments;

  StoredTable(Path deepStore) throws IOException {
    this.deepStore = Files.createDirectories(deepStore);
    ZKMetadataProvider.setSchema(store, schema());
    ZKMetadataProvider.setTableConfig(store, config());
  }

  InMemoryPropertyStore store() {
    return store;
  }

  Schema schema() {
    return PinotJson.fromJson(IndexedTable.SCHEMA, Schema.class);
  }

  TableConfig config() {
    return PinotJson.fromJson(config, TableConfig.class);
  }

  /** Replaces some text of the table config. */
  void configure(String before, String after) {
    if (!config.contains(before)) {
      throw new IllegalArgumentException(before + " is not in " + config);
    }
    config = config.replace(before, after);
    ZKMetadataProvider.setTableConfig(store, config());
  }

  void addStarTree() {
    configure(
        "\"sortedColumn\"",
        """
        "starTreeIndexConfigs": [{"dimensionsSplitOrder": ["code", "batch"], "maxLeafRecords": 1,
          "functionColumnPairs": ["COUNT__*", "SUM__amount", "MIN__amount", "MAX__amount"]}],
        "enableDynamicStarTreeCreation": true, "sortedColumn"
        """);
  }

  /** Builds a segment as a minion does, and returns its name. */
  String build(List<List<@Nullable Object>> rows) throws Exception {
    String name = SegmentNames.data(nextSwap(), 0);
    Recipe recipe =
        Recipe.of(
            SNAPSHOT,
            SchemaColumnReader.of(schema()),
            Map.of(),
            TimeColumnAndPruning.of(PinotJson.parseObject(config)),
            new DeclaredIngestionFunctions(Map.of(), Optional.empty()),
            RecordedFilter.ALL);
    SegmentSpec spec = new SegmentSpec(name, List.of(OneFileTable.SLICE), Part.WHOLE, Map.of());
    TaskPlan plan =
        new TaskPlan(
            "/t",
            SNAPSHOT,
            SnapshotStamp.of(SNAPSHOT, 0),
            schema().toSingleLineJsonString(),
            recipe,
            List.of(spec),
            List.of(),
            /* rowMaps= */ true,
            SegmentLayout.of(PinotJson.parseObject(config().toJsonString())));
    Path folder =
        new ColumnarOrRowSegmentBuilder(plan, config(), false)
            .build(
                new RowNumberColumnLakeTable(new OneFileTable(SNAPSHOT, rows)),
                spec,
                Files.createTempDirectory(deepStore, "build"));
    publish(name, folder, Long.parseLong(new SegmentMetadataImpl(folder.toFile()).getCrc()));
    return name;
  }

  /** Makes a masked segment that hides these positions in its base's rows, and returns its name. */
  String mask(String base, RoaringBitmap positions) throws IOException {
    String name = SegmentNames.masked(nextSwap(), 0, base);
    Path folder = Files.createDirectory(deepStore.resolve(name));
    MaskFile.write(folder, positions);
    publish(name, folder, MaskedSegmentCrc.forBase(metadata(base).getCrc()));
    return name;
  }

  /** Stores a folder as a segment's archive. */
  void archive(String name, Path folder) throws IOException {
    TarCompressionUtils.createCompressedTarFile(folder.toFile(), archiveOf(name).toFile());
  }

  Path archiveOf(String name) {
    return deepStore.resolve(name + ".tar.gz");
  }

  void moveToTier(String name, String tier) {
    SegmentZKMetadata segment = metadata(name);
    segment.setTier(tier);
    ZKMetadataProvider.setSegmentZKMetadata(store, NAME, segment);
  }

  private SegmentZKMetadata metadata(String name) {
    return Objects.requireNonNull(ZKMetadataProvider.getSegmentZKMetadata(store, NAME, name));
  }

  private void publish(String name, Path folder, long crc) throws IOException {
    archive(name, folder);
    SegmentZKMetadata segment = new SegmentZKMetadata(name);
    segment.setCrc(crc);
    segment.setDownloadUrl(archiveOf(name).toUri().toString());
    ZKMetadataProvider.setSegmentZKMetadata(store, NAME, segment);
  }

  private String nextSwap() {
    return String.format(Locale.ROOT, "%014d", ++segments);
  }
}
