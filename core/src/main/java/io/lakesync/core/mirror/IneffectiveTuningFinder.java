package io.lakesync.core.mirror;

import io.lakesync.core.JsonObject;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.SegmentPruners;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the sort, partitioning and pruner settings that Pinot accepts, but that do less than they
 * seem to. The rows are right all the same, so they are pointed out and not refused.
 */
public final class IneffectiveTuningFinder {
  private IneffectiveTuningFinder() {}

  /** One or two sentences for each, with its remedy. */
  public static List<String> find(JsonObject table, List<PinotColumn> columns) {
    List<String> notices = new ArrayList<>();
    SegmentLayout layout = SegmentLayout.of(table);
    SegmentPruners pruners = SegmentPruners.of(table);
    if (SegmentLayout.sortedColumns(table).size() > 1) {
      notices.add(
          "Segments are sorted by \"%s\" alone, since Pinot sorts by one column. Remove the others from sortedColumn."
              .formatted(layout.sortedColumn()));
    }
    aboutTheSort(layout.sortedColumn(), table, columns).ifPresent(notices::add);
    if (layout.partitioned().size() > 1) {
      notices.add(
          "Rows are divided by \"%s\" alone, so the other columns of segmentPartitionConfig prune only where the source's files follow them."
              .formatted(layout.partitioned().get(0).column()));
    }
    if (layout.partitions() > 1 && !pruners.byPartition()) {
      notices.add(
          "Brokers ask every partition's segments. Add \"partition\" to segmentPrunerTypes under"
              + " routing.");
    }
    if (layout.key().isEmpty() && pruners.byPartition()) {
      notices.add("The partition pruner does nothing. Add a segmentPartitionConfig, or remove it.");
    }
    if (table.child("segmentsConfig").text("timeColumnName").isEmpty() && pruners.byTime()) {
      notices.add("The time pruner does nothing. Set timeColumnName, or remove it.");
    }
    return notices;
  }

  private static Optional<String> aboutTheSort(
      String sorted, JsonObject table, List<PinotColumn> columns) {
    if (sorted.isEmpty()) {
      return Optional.empty();
    }
    if (columns.stream()
        .noneMatch(column -> column.name().equals(sorted) && !column.multiValue())) {
      return Optional.of(
          "Segments are not sorted, since \"%s\" is no single-value column of the schema. Name one in sortedColumn."
              .formatted(sorted));
    }
    if (table.child("tableIndexConfig").fields().get("noDictionaryColumns") instanceof List<?> raw
        && raw.contains(sorted)) {
      return Optional.of(
          "Filters on \"%s\" scan it though it is sorted, since a sorted index needs a dictionary. Remove it from noDictionaryColumns."
              .formatted(sorted));
    }
    return Optional.empty();
  }
}
