package io.lakesync.core.mirror.columns;

import io.lakesync.core.JsonObject;

/**
 * The table's time column, which decides the time range in a segment's metadata.
 *
 * @param name the table's time column, or empty
 * @param pruned whether brokers skip segments by that range
 */
public record TimeColumnAndPruning(String name, boolean pruned) {
  public static final TimeColumnAndPruning NONE = new TimeColumnAndPruning("", false);

  public static TimeColumnAndPruning of(JsonObject tableConfig) {
    String name = tableConfig.child("segmentsConfig").text("timeColumnName");
    return name.isEmpty()
        ? NONE
        : new TimeColumnAndPruning(name, SegmentPruners.of(tableConfig).byTime());
  }
}
