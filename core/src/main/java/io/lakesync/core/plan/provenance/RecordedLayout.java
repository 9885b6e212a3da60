package io.lakesync.core.plan.provenance;

import io.lakesync.core.Hashes;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.SegmentPartitioning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;

/**
 * What a segment's provenance records of the {@link SegmentLayout} that it was built with. Segments
 * from before format 3 record none, and so count as neither sorted nor partitioned.
 *
 * @param sort the hash of the sorted column's name, or "" for none
 * @param partitioning the hash of the {@code segmentPartitionConfig}, or "" for none
 * @param partitions how many partitions the key has, or 1 for none
 */
public record RecordedLayout(String sort, String partitioning, int partitions) {
  public static final RecordedLayout NONE = new RecordedLayout("", "", 1);

  public static RecordedLayout of(SegmentLayout layout) {
    List<String> columns = layout.partitioned().stream().map(RecordedLayout::hash).toList();
    return new RecordedLayout(
        layout.sortedColumn().isEmpty() ? "" : Hashes.of(List.of(layout.sortedColumn())),
        columns.isEmpty() ? "" : Hashes.of(columns),
        layout.partitions());
  }

  private static String hash(SegmentPartitioning column) {
    List<String> facts =
        new ArrayList<>(
            List.of(column.column(), column.function(), Integer.toString(column.count())));
    new TreeMap<>(column.options()).forEach((key, value) -> Collections.addAll(facts, key, value));
    return Hashes.of(facts);
  }
}
