package io.lakesync.core.swap.incremental;

import io.lakesync.core.plan.provenance.Provenance;
import java.util.List;
import java.util.Map;

/**
 * Slices of the cached snapshot, and what the next run must know of the segments that hold them:
 * one segment, or all their parts and partitions.
 *
 * @param segments the hash code of each one's provenance, by its name. Empty if the last plan had
 *     yet to build or mask them
 * @param mayMerge whether a plan could merge them with others, though none of the slices changes
 * @param masks what the masked ones hide
 */
record CachedSliceGroup(
    CompressedSlices slices,
    long sourceBytes,
    Map<String, Integer> segments,
    boolean mayMerge,
    List<Provenance.Mask> masks) {
  /** Generous sizes of the objects around the arrays. */
  private static final int GROUP_BYTES = 256;

  private static final int SEGMENT_BYTES = 256;

  long heapBytes() {
    return slices.heapBytes() + GROUP_BYTES + (long) SEGMENT_BYTES * segments.size();
  }
}
