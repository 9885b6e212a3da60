package io.lakesync.core.plan;

import io.lakesync.core.Hashes;
import io.lakesync.core.Refusal;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Plans a swap of a dimension table, whose rows must all be in one segment. It writes nothing.
 *
 * @param swap the id of the swap that will carry out the plan
 * @param quota the most bytes that the segment may have
 */
public record DimensionPlanner(String swap, SnapshotWithRecipe version, long quota) {
  /** A mirror may leave out columns and rows, so its files may be larger than its segment. */
  private static final int SOURCE_BYTES_PER_QUOTA_BYTE = 5;

  /**
   * Keeps a segment that has exactly these slices, or else builds one. A snapshot with no slices
   * needs only its head.
   *
   * @param existing the segments that have the version's recipe
   * @throws Refusal if the source is too large
   */
  public Plan plan(List<Slice> slices, Map<String, Provenance.Data> existing) {
    long sourceBytes = Slice.totalBytes(slices);
    requireWithinLimits(slices.size(), sourceBytes);
    PlannedSegmentCollector plan = new PlannedSegmentCollector(swap, version, existing);
    Set<String> wanted = slices.stream().map(Hashes::ofSlice).collect(Collectors.toSet());
    if (!slices.isEmpty()) {
      existing.entrySet().stream()
          .filter(segment -> Set.copyOf(segment.getValue().slices()).equals(wanted))
          .findFirst()
          .ifPresentOrElse(
              segment -> plan.keepOrMask(segment.getKey(), slices, List.of()),
              () -> plan.build(slices, Part.WHOLE, List.of()));
    }
    return plan.finish(sourceBytes);
  }

  private void requireWithinLimits(int files, long sourceBytes) {
    if (files > Provenance.MAX_SLICES) {
      throw new Refusal(
          "The source has %s files, and a dimension table can mirror at most %s. Compact it."
              .formatted(files, Provenance.MAX_SLICES));
    }
    if (sourceBytes > SOURCE_BYTES_PER_QUOTA_BYTE * quota) {
      throw new Refusal(
          ("The source's files have %s bytes, which is over %s times the dimension table's"
               + " quota.storage of %s bytes. Raise that, and controller.dimTable.maxSize if need"
               + " be, or mirror the source as an ordinary table.")
              .formatted(sourceBytes, SOURCE_BYTES_PER_QUOTA_BYTE, quota));
    }
  }
}
