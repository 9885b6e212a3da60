package io.lakesync.core.wire;

import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What to build from one read of the source: one segment, or one for each partition of the table's
 * key. The planner makes it, and it reaches the minion unchanged.
 *
 * @param segment the first segment's name
 * @param slices where the rows come from; none for a head
 * @param part which rows of a single large slice it takes, or else the whole
 * @param provenance the first segment's custom metadata
 * @param byPartition every segment's name. Partitions that have a segment already are left out.
 * @param mostWeight the weight of rows at which the minion is to ask for a new plan; 0 for no limit
 */
public record SegmentSpec(
    String segment,
    List<Slice> slices,
    Part part,
    Map<String, String> provenance,
    Map<Integer, String> byPartition,
    long mostWeight) {
  /** Accepts null for the partitions, which plans stored by an earlier release have. */
  public SegmentSpec {
    byPartition = new TreeMap<>(Objects.requireNonNullElse(byPartition, Map.of(0, segment)));
  }

  /** One segment with all the rows, however many they are. */
  public SegmentSpec(
      String segment, List<Slice> slices, Part part, Map<String, String> provenance) {
    this(segment, slices, part, provenance, Map.of(0, segment), 0);
  }

  /** The first segment's partition; 0 for a head, and in a table without partitions. */
  public int partition() {
    return Collections.min(byPartition.keySet());
  }

  public List<String> names() {
    return List.copyOf(byPartition.values());
  }

  /** A spec of its own for each segment, in the order of the partitions. */
  public List<SegmentSpec> segments() {
    return byPartition.size() == 1
        ? List.of(this)
        : byPartition.entrySet().stream().map(one -> only(one.getKey(), one.getValue())).toList();
  }

  /** About how many bytes of the source it reads. */
  public long sourceBytes() {
    return Slice.totalBytes(slices) / part.count();
  }

  private SegmentSpec only(int partition, String name) {
    Map<String, String> own = new HashMap<>(provenance);
    own.put(Provenance.PARTITION_KEY, Integer.toString(partition));
    return new SegmentSpec(name, slices, part, own, Map.of(partition, name), mostWeight);
  }
}
