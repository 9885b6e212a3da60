package io.lakesync.core.wire.verify;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.List;
import java.util.Map;

/**
 * The smallest thing that a verification compares: some slices, and the segments that together
 * should hold exactly their rows. That is one segment of whole slices, or the parts of one slice,
 * and in a partitioned table one such segment for each partition.
 */
public record VerificationUnit(List<Slice> slices, List<Segment> segments) {
  /**
   * A segment that queries see.
   *
   * @param partition of the table's key; 0 if it has none
   * @param servers the address of the admin API of each server that has it online, by name
   */
  public record Segment(String name, Part part, int partition, Map<String, String> servers) {
    /** A segment of a table without partitions. */
    public Segment(String name, Part part, Map<String, String> servers) {
      this(name, part, 0, servers);
    }
  }

  /** How many parts the slices are cut into. */
  public int parts() {
    return segments.get(0).part().count();
  }

  public Part part(int index) {
    return segments.get(0).part().withIndex(index);
  }

  public List<String> names() {
    return segments.stream().map(Segment::name).toList();
  }
}
