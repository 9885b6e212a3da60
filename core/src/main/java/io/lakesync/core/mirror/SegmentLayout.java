package io.lakesync.core.mirror;

import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a table's rows are sorted within its segments, and partitioned among them. It does not change
 * the rows, so it is not part of the recipe. It is stored as JSON in task plans.
 *
 * @param sortedColumn empty if the segments are not sorted
 * @param partitioned the columns of the {@code segmentPartitionConfig}. Each segment holds one
 *     partition of the first, and only records which partitions of the others it has.
 */
public record SegmentLayout(String sortedColumn, List<SegmentPartitioning> partitioned) {
  public static final SegmentLayout NONE = new SegmentLayout("", List.of());

  /** Even the smallest append builds a segment for each partition. */
  public static final int MAX_PARTITIONS = 256;

  private static final String INDEXING = "tableIndexConfig";
  private static final String SORTED = "sortedColumn";
  private static final String PARTITIONING = "segmentPartitionConfig";
  private static final String COLUMNS = "columnPartitionMap";

  /**
   * Of several partitioned columns, the key is the one by which replica groups are assigned, or
   * else the one with the most partitions within the limit.
   *
   * @throws Refusal if the key has too many partitions
   */
  public static SegmentLayout of(JsonObject tableConfig) {
    JsonObject columns = tableConfig.child(INDEXING).child(PARTITIONING).child(COLUMNS);
    List<String> assignedBy = assignmentColumns(tableConfig);
    SegmentLayout layout =
        new SegmentLayout(
            sortedColumns(tableConfig).stream().findFirst().orElse(""),
            columns.fields().keySet().stream()
                .map(column -> SegmentPartitioning.read(column, columns.child(column)))
                .sorted(
                    Comparator.comparing(
                            (SegmentPartitioning c) -> !assignedBy.contains(c.column()))
                        .thenComparing(c -> c.count() > MAX_PARTITIONS)
                        .thenComparing(c -> -c.count())
                        .thenComparing(SegmentPartitioning::column))
                .toList());
    if (layout.partitions() > MAX_PARTITIONS) {
      throw new Refusal(
          ("segmentPartitionConfig gives \"%s\" %s partitions, and the limit is %s, since every"
                  + " commit builds a segment for each. Lower numPartitions.")
              .formatted(layout.partitioned.get(0).column(), layout.partitions(), MAX_PARTITIONS));
    }
    return layout;
  }

  /** The columns by whose partitions the table's replica groups are assigned. */
  public static List<String> assignmentColumns(JsonObject tableConfig) {
    return Stream.of(
            tableConfig.child("segmentsConfig").child("replicaGroupStrategyConfig"),
            tableConfig
                .child("instanceAssignmentConfigMap")
                .child("OFFLINE")
                .child("replicaGroupPartitionConfig"))
        .map(groups -> groups.text("partitionColumn"))
        .filter(column -> !column.isBlank())
        .toList();
  }

  /** All that the config lists, though Pinot sorts by the first alone. */
  static List<String> sortedColumns(JsonObject tableConfig) {
    return tableConfig.child(INDEXING).fields().get(SORTED) instanceof List<?> columns
        ? columns.stream().map(String::valueOf).toList()
        : List.of();
  }

  /** The column whose partition decides which segment a row goes to. */
  public Optional<SegmentPartitioning> key() {
    return partitioned.stream().findFirst();
  }

  /** How many partitions the key has, or 1 if there is none. */
  public int partitions() {
    return key().map(SegmentPartitioning::count).orElse(1);
  }

  /** Puts this layout in a table config, in place of the one that it has. */
  public void applyTo(JsonObject tableConfig) {
    tableConfig.fields().putIfAbsent(INDEXING, new HashMap<>());
    JsonObject indexing = tableConfig.child(INDEXING);
    indexing.fields().remove(SORTED);
    indexing.fields().remove(PARTITIONING);
    if (!sortedColumn.isEmpty()) {
      indexing.list(SORTED).add(sortedColumn);
    }
    if (!partitioned.isEmpty()) {
      Map<String, Object> columns =
          partitioned.stream()
              .collect(Collectors.toMap(SegmentPartitioning::column, SegmentPartitioning::toEntry));
      indexing.fields().put(PARTITIONING, Map.of(COLUMNS, columns));
    }
  }
}
