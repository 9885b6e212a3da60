package io.lakesync.lake.delta;

import static io.lakesync.lake.delta.HandwrittenTable.PROTOCOL;
import static io.lakesync.lake.delta.HandwrittenTable.action;
import static io.lakesync.lake.delta.HandwrittenTable.field;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest {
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
    HandwrittenTable table = new HandwrittenTable(folder);
    Map<String, Object> whole = table.file("a.parquet", 1, 9);
    Map<String, Object> cut = new HashMap<>(whole);
    whole.put("stats", "{\"maxValues\": {\"n\": 9}}");
    cut.putAll(
        Map.of(
            "stats",
            "{\"maxValues\": {\"n\": 1}}",
            "deletionVector",
            HandwrittenTable.inlineVector(1)));
    table.commit(0, PROTOCOL, HandwrittenTable.METADATA, action("add", whole));
    table.commit(1, action("remove", whole), action("add", cut));
    assertThat(bounds(table).max()).isEqualTo(1);
    table.commit(2, action("add", cut), action("remove", cut), action("add", whole));
    assertThat(bounds(table).max()).isEqualTo(9);
  }

  private Bounds bounds(String type, String stats) throws IOException {
    HandwrittenTable table = new HandwrittenTable(folder);
    Map<String, Object> file = table.file("a.parquet", 1);
    file.put("stats", stats);
    String metadata = HandwrittenTable.metadata(Map.of(), List.of(), field("n", type));
    table.commit(
        0,
        HandwrittenTable.protocol(List.of("timestampNtz"), List.of("timestampNtz")),
        metadata,
        action("add", file));
    return bounds(table);
  }

  private static Bounds bounds(HandwrittenTable table) {
    List<Bounds> found = new ArrayList<>();
    try (LakeTable open = table.open()) {
      Snapshot snapshot = open.latest();
      open.slices(snapshot, snapshot.columns(), (slice, bounds) -> found.addAll(bounds));
    }
    assertThat(found).hasSize(1);
    return found.get(0);
  }
}
