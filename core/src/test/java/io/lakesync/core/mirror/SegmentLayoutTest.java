package io.lakesync.core.mirror;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.JsonObject;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SegmentLayoutTest {
  private static final List<PinotColumn> COLUMNS =
      List.of(
          new PinotColumn("a", PinotType.INT, false, 0, "", "0", TRIM_LENGTH, false),
          new PinotColumn("tags", PinotType.INT, true, 0, "", "0", TRIM_LENGTH, false));

  private final Map<String, Object> indexing = new HashMap<>();
  private final Map<String, Object> partitioned = new HashMap<>();
  private final Map<String, Object> config = new HashMap<>(Map.of("tableIndexConfig", indexing));
  private final JsonObject table = JsonObject.of(config);

  @Test
  void ofSeveralColumnsTheKeyAssignsReplicaGroupsOrHasTheMostPartitionsWithinTheLimit() {
    partition("a", 4);
    partition("b", 16);
    partition("c", 1000);
    assertThat(SegmentLayout.of(table).key().map(SegmentPartitioning::column)).contains("b");

    config.put(
        "segmentsConfig", Map.of("replicaGroupStrategyConfig", Map.of("partitionColumn", "a")));
    assertThat(SegmentLayout.of(table).partitions()).isEqualTo(4);
  }

  @Test
  void tooManyPartitionsAreRefused() {
    partition("a", 257);
    assertThatThrownBy(() -> SegmentLayout.of(table)).hasMessageContaining("the limit is 256");
  }

  @Test
  void aPlannedLayoutTakesThePlaceOfTheTablesOwn() {
    partition("a", 4);
    indexing.put("sortedColumn", List.of("a"));
    SegmentLayout planned =
        new SegmentLayout(
            "b", List.of(new SegmentPartitioning("c", "murmur3", 2, Map.of("seed", "7"))));

    planned.applyTo(table);
    assertThat(SegmentLayout.of(table)).isEqualTo(planned);
    SegmentLayout.NONE.applyTo(table);
    assertThat(indexing).isEmpty();
  }

  @Test
  void tuningThatDoesLessThanItSeemsIsPointedOut() {
    assertThat(notices()).isEmpty();
    config.put("routing", Map.of("segmentPrunerTypes", List.of("Partition", "time")));
    indexing.put("sortedColumn", List.of("tags", "a"));
    assertThat(notices())
        .contains(
            "sorted by \"tags\" alone",
            "not sorted",
            "partition pruner does nothing",
            "time pruner does nothing");

    config.remove("routing");
    indexing.putAll(Map.of("sortedColumn", List.of("a"), "noDictionaryColumns", List.of("a")));
    partition("a", 4);
    partition("b", 2);
    assertThat(notices())
        .contains("needs a dictionary", "divided by \"a\" alone", "Add \"partition\"");

    config.put("routing", Map.of("segmentPrunerTypes", List.of("partition")));
    indexing.remove("noDictionaryColumns");
    partitioned.remove("b");
    assertThat(notices()).isEmpty();
  }

  private String notices() {
    return String.join("\n", IneffectiveTuningFinder.find(table, COLUMNS));
  }

  private void partition(String column, int count) {
    partitioned.put(column, Map.of("functionName", "Murmur", "numPartitions", count));
    indexing.put("segmentPartitionConfig", Map.of("columnPartitionMap", partitioned));
  }
}
