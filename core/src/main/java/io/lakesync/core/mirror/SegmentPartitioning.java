package io.lakesync.core.mirror;

import io.lakesync.core.Hashes;
import io.lakesync.core.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A table's {@code segmentPartitionConfig}. It does not change the rows, so it is not part of the
 * recipe.
 *
 * @param function the partition function's name, in lower case since Pinot ignores its case
 * @param options the {@code functionConfig}
 */
public record SegmentPartitioning(
    String column, String function, int count, Map<String, String> options) {
  private static final String COLUMNS = "columnPartitionMap";

  /**
   * Empty unless exactly one column is partitioned. With several, Pinot accepts no partition hint.
   */
  public static Optional<SegmentPartitioning> of(JsonObject tableConfig) {
    JsonObject columns =
        tableConfig.child("tableIndexConfig").child("segmentPartitionConfig").child(COLUMNS);
    return columns.fields().size() == 1
        ? read(columns, columns.fields().keySet().iterator().next())
        : Optional.empty();
  }

  /** The hash that a segment's provenance records, or "" for a table without partitioning. */
  public static String hash(Optional<SegmentPartitioning> partitioning) {
    return partitioning.map(SegmentPartitioning::hash).orElse("");
  }

  /** Whether a segment's partition metadata was computed with this same function. */
  public boolean isRecordedIn(JsonObject metadata) {
    return read(metadata.child(COLUMNS), column).equals(Optional.of(this));
  }

  /** The partitions that a segment's partition metadata lists for the column. */
  public Set<Integer> partitionsIn(JsonObject metadata) {
    JsonObject entry = metadata.child(COLUMNS).child(column);
    if (entry.fields().isEmpty()) {
      return Set.of();
    }
    return entry.list("partitions").stream()
        .map(partition -> Integer.valueOf(partition.toString()))
        .collect(Collectors.toSet());
  }

  private String hash() {
    List<String> facts = new ArrayList<>(List.of(column, function, Integer.toString(count)));
    new TreeMap<>(options).forEach((key, value) -> Collections.addAll(facts, key, value));
    return Hashes.of(facts);
  }

  /**
   * Reads a {@code columnPartitionMap}, which has one form in table configs and in segment
   * metadata.
   */
  private static Optional<SegmentPartitioning> read(JsonObject columns, String column) {
    JsonObject entry = columns.child(column);
    if (entry.fields().isEmpty()) {
      return Optional.empty();
    }
    JsonObject options = entry.child("functionConfig");
    return Optional.of(
        new SegmentPartitioning(
            column,
            entry.text("functionName").toLowerCase(Locale.ROOT),
            Integer.parseInt(entry.text("numPartitions")),
            options.fields().keySet().stream()
                .collect(Collectors.toMap(key -> key, options::text))));
  }
}
