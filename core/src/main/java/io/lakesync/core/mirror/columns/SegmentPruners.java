package io.lakesync.core.mirror.columns;

import io.lakesync.core.JsonObject;
import java.util.List;

/** By what a table's config has brokers skip segments. */
public record SegmentPruners(boolean byPartition, boolean byTime) {
  public static SegmentPruners of(JsonObject tableConfig) {
    JsonObject routing = tableConfig.child("routing");
    return new SegmentPruners(
        lists(routing, "partition")
            || routing.text("routingTableBuilderName").equalsIgnoreCase("PartitionAwareOffline"),
        lists(routing, "time"));
  }

  private static boolean lists(JsonObject routing, String type) {
    return routing.fields().get("segmentPrunerTypes") instanceof List<?> pruners
        && pruners.stream().map(String::valueOf).anyMatch(type::equalsIgnoreCase);
  }
}
