package io.lakesync.core.wire.verify;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.List;
import java.util.Map;

/**
 * The smallest thing that a verification compares: some slices, and the segments that together
 * should hold exactly their rows. That is one segment of whole slices, or the parts of one slice.
 */
public record VerificationUnit(List<Slice> slices, List<Segment> segments) {
  /**
   * A segment that queries see.
   *
   * @param servers the address of the admin API of each server that has it online, by name
   */
  public record Segment(String name, Part part, Map<String, String> servers) {}

  /** How many segments the slices should be in. */
  public int parts() {
    return segments.get(0).part().count();
  }

  public List<String> names() {
    return segments.stream().map(Segment::name).toList();
  }
}
