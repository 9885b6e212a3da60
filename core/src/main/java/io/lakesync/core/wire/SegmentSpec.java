package io.lakesync.core.wire;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.List;
import java.util.Map;

/**
 * One segment to build. The planner makes it, and it reaches the builder unchanged.
 *
 * @param segment the segment's name
 * @param slices where its rows come from; none for a head
 * @param part which row groups of a single large slice it takes, or else the whole
 * @param provenance its custom metadata
 */
public record SegmentSpec(
    String segment, List<Slice> slices, Part part, Map<String, String> provenance) {
  /** About how many bytes of the source it reads. */
  public long sourceBytes() {
    return Slice.totalBytes(slices) / part.count();
  }
}
