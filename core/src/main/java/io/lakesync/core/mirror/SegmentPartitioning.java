package io.lakesync.core.mirror;

import io.lakesync.core.JsonObject;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One column of a table's {@code segmentPartitionConfig}.
 *
 * @param function the partition function's name, in lower case since Pinot ignores its case
 * @param options the {@code functionConfig}
 */
public record SegmentPartitioning(
    String column, String function, int count, Map<String, String> options) {
  /** Reads an entry of the {@code columnPartitionMap}. */
  static SegmentPartitioning read(String column, JsonObject entry) {
    JsonObject options = entry.child("functionConfig");
    return new SegmentPartitioning(
        column,
        entry.text("functionName").toLowerCase(Locale.ROOT),
        Integer.parseInt(entry.text("numPartitions")),
        options.fields().keySet().stream().collect(Collectors.toMap(key -> key, options::text)));
  }

  Map<String, Object> toEntry() {
    Map<String, Object> entry =
        new HashMap<>(Map.of("functionName", function, "numPartitions", count));
    if (!options.isEmpty()) {
      entry.put("functionConfig", options);
    }
    return entry;
  }
}
