package io.lakesync.lake.delta;

import static io.lakesync.lake.delta.HandwrittenDeltaTable.PROTOCOL;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.action;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.delta.kernel.LenientJsonKernelEngine;
import io.lakesync.lake.delta.log.DeltaDataFileLister;
import io.lakesync.lake.delta.log.DeltaErrorExplainer;
import io.lakesync.lake.delta.log.DeltaVersion;
import io.lakesync.lake.delta.log.DeltaVersionLoader;
import io.lakesync.lake.delta.log.FileStatisticsParser;
import io.lakesync.lake.delta.schema.ColumnMappingMode;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileStatisticsTest {
  private static final String LAST = Character.toString(Character.MAX_CODE_POINT);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          long          | -9007199254740993 | 7 | -9007199254740993 | 7
          integer       | "x" | 1e10 | null | null
          string        | "abc" | "abd" | abc | abd$
          string        | "abc" | "abd\\uFFFD" | abc | abd$
          date          | "2024-01-31" | "2024-02-01" | 2024-01-31 | 2024-02-01
          date          | "1500-01-01" | "1500-01-01" | null | 1973-01-01
          timestamp     | "2024-01-01T00:00:00.001-03:30" | "2024-01-02T00:00:00.001Z" | 2024-01-01T03:30:00.001Z | 2024-01-02T00:00:00.001999Z
          timestamp_ntz | "2024-01-01" | "2024-01-02T10:00:00" | 2024-01-01T00:00:00Z | 2024-01-02T10:00:00.000999Z
          timestamp     | "1930-01-01T00:00:00.000-03:30" | "1930-01-01T00:00:00.000-03:30" | null | 1973-01-01T00:00:00Z
          float         | 0.1 | 5 | 0.1 | null
          double        | -0.1 | 5 | -0.10000000894069672 | null
          double        | "NaN" | "NaN" | null | null
          decimal(9,2)  | -1.5 | 2.25 | -1.50 | 2.25
          decimal(20,0) | 1.0E18 | 1.0E18 | 999999999999999000 | 1000000000000001000
          """)
  void limitsAreWidenedWhereWritersCutThem(
      String type, String min, String max, String low, String high) throws IOException {
    Bounds bounds =
        bounds(
            type, "{\"minValues\": {\"n\": %s}, \"maxValues\": {\"n\": %s}}".formatted(min, max));
    assertThat(String.valueOf(bounds.min())).isEqualTo(low);
    assertThat(String.valueOf(bounds.max())).isEqualTo(high.replace("$", LAST));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"numRecords": 3, "nullCount": {"n": 0}}     | false | true
          {"numRecords": 3, "nullCount": {"n": 2}}     | true  | true
          {"numRecords": 3, "nullCount": {"n": 3}}     | true  | false
          {"numRecords": 3, "nullCount": {"other": 0}} | true  | true
          {"numRecords": 3, "nullCou                   | true  | true
          ''                                           | true  | true
          """)
  void onlyACountOfNoneOrAllSaysAnythingOfNulls(String stats, boolean nulls, boolean values)
      throws IOException {
    assertThat(bounds("integer", stats)).isEqualTo(new Bounds(null, null, nulls, values));
  }

  @Test
  void aFileHasTheStatisticsOfItsOwnDeletionVector() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    Map<String, Object> whole = table.file("a.parquet", 1, 9);
    Map<String, Object> cut = new HashMap<>(whole);
    whole.put("stats", "{\"maxValues\": {\"n\": 9}}");
    cut.putAll(
        Map.of(
            "stats",
            "{\"maxValues\": {\"n\": 1}}",
            "deletionVector",
            HandwrittenDeltaTable.inlineVector(1)));
    table.commit(0, PROTOCOL, HandwrittenDeltaTable.METADATA, action("add", whole));
    table.commit(1, action("remove", whole), action("add", cut));
    assertThat(bounds(table, 0).get(0).max()).isEqualTo(1);
    table.commit(2, action("add", cut), action("remove", cut), action("add", whole));
    assertThat(bounds(table, 0).get(0).max()).isEqualTo(9);
  }

  /**
   * The first column was an int when the checkpoint was written, and the second has no statistics.
   */
  @Test
  void aCheckpointMayHoldThemAsAStruct() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    table.commit(
        1,
        PROTOCOL,
        HandwrittenDeltaTable.metadata(
            Map.of(), List.of(), field("n", "long"), field("s", "string")));
    MessageType schema =
        MessageTypeParser.parseMessageType(
            """
            message m { optional group add {
              optional binary path (UTF8); optional int64 size; optional int64 modificationTime;
              optional group partitionValues (MAP) { repeated group key_value {
                required binary key (UTF8); optional binary value (UTF8); } }
              optional group stats_parsed { optional int64 numRecords;
                optional group minValues { optional int32 n; }
                optional group maxValues { optional int32 n; }
                optional group nullCount { optional int64 n; } } } }
            """);
    Group action = new SimpleGroup(schema);
    Group add =
        action
            .addGroup("add")
            .append("path", "a")
            .append("size", 1L)
            .append("modificationTime", 1L);
    add.addGroup("partitionValues");
    Group stats = add.addGroup("stats_parsed").append("numRecords", 2L);
    stats.addGroup("minValues").append("n", -4);
    stats.addGroup("maxValues").append("n", 9);
    stats.addGroup("nullCount").append("n", 0L);
    Path checkpoint = folder.resolve("_delta_log/00000000000000000000.checkpoint.parquet");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(checkpoint)).withType(schema).build()) {
      writer.write(action);
    }
    assertThat(bounds(table, 0, 1))
        .containsExactly(new Bounds(-4L, 9L, false, true), Bounds.UNKNOWN);
    assertThat(bounds(table, 1)).containsExactly(Bounds.UNKNOWN);
  }

  @Test
  void theLiveFilesThatWaitForThemAreLimited() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    table.commit(0, PROTOCOL, HandwrittenDeltaTable.METADATA, table.add("a", 1), table.add("b", 2));
    table.commit(1, HandwrittenDeltaTable.remove("a"), table.add("c", 3));
    FileStatisticsParser statistics =
        new FileStatisticsParser(table.latest().columns(), ColumnMappingMode.NONE);
    List<String> paths = new ArrayList<>();
    try (TableStorage storage = TableStorage.open(table.location())) {
      LenientJsonKernelEngine engine = new LenientJsonKernelEngine(storage.configuration());
      DeltaDataFileLister log =
          new DeltaDataFileLister(storage, engine, new DeltaErrorExplainer(storage));
      DeltaVersion version =
          new DeltaVersionLoader(
                  storage, engine, Optional.empty(), new DeltaErrorExplainer(storage))
              .load(Optional.empty());
      IntConsumer list =
          limit ->
              log.forEachFile(
                  version.log(), statistics, limit, (file, bounds) -> paths.add(file.path()));
      assertThatThrownBy(() -> list.accept(1))
          .isInstanceOf(LakeException.class)
          .hasMessageContaining("over 1 files")
          .hasMessageContaining("filter by partition columns alone");
      list.accept(2);
    }
    assertThat(paths).containsExactlyInAnyOrder("b", "c");
  }

  private Bounds bounds(String type, String stats) throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    Map<String, Object> file = table.file("a.parquet", 1);
    file.put("stats", stats);
    String metadata = HandwrittenDeltaTable.metadata(Map.of(), List.of(), field("n", type));
    table.commit(
        0,
        HandwrittenDeltaTable.protocol(List.of("timestampNtz"), List.of("timestampNtz")),
        metadata,
        action("add", file));
    return bounds(table, 0).get(0);
  }

  /** The bounds of the columns at these positions in the table's only file. */
  private static List<Bounds> bounds(HandwrittenDeltaTable table, int... positions) {
    List<Bounds> found = new ArrayList<>();
    try (LakeTable open = table.open()) {
      Snapshot snapshot = open.latest();
      List<Field> columns = IntStream.of(positions).mapToObj(snapshot.columns()::get).toList();
      open.slices(snapshot, columns, (slice, bounds) -> found.addAll(bounds));
    }
    assertThat(found).hasSize(positions.length);
    return found;
  }
}
