package io.lakesync.core.swap;

import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A Pinot table's segments as the swap protocol sees them: their lineage, placement and metadata.
 * Any call may fail, before or after it takes effect, and anything may happen between two calls.
 */
public interface SwapStore {
  /** The table's lineage, its node first created if there is none. */
  Lineage lineage();

  /** Writes the lineage if its node is still at {@link Lineage#version}. */
  boolean compareAndSet(Lineage lineage);

  /**
   * Writes the lineage and sends every broker the request to rebuild its routing, all or nothing.
   * It does so only if the lineage is still at its version and the placement at this one, with
   * those servers alive.
   */
  boolean commit(Lineage lineage, SegmentPlacement.Version placement);

  SegmentPlacement placement();

  /** If it is a dimension table, the most bytes that its one data segment may have. */
  default OptionalLong dimensionQuota() {
    return OptionalLong.empty();
  }

  /**
   * Has a dimension table's servers, whose look-ups ignore the lineage, switch to these segments.
   * It starts that only while the lineage is still at its version.
   *
   * @return why not every server has switched; empty once they all have, and for any other table
   */
  default Optional<CommitResult> switchLookUps(Set<String> segments, Lineage lineage) {
    return Optional.empty();
  }

  /** When a rebalance of the table last reported its progress, if one is under way. */
  OptionalLong rebalanceReportedAt();

  /** The segments that have metadata. An upload writes that before it assigns the segment. */
  Set<String> recordedSegments();

  /** The metadata of those among these segments that have any. */
  Map<String, SegmentRecord> records(Collection<String> segments);

  /** When the last of these segments was uploaded, even if it is backdated since; 0 if none was. */
  long lastUploadAt(Collection<String> segments);

  /**
   * Sets the segments' upload time far into the past. A Pinot 1.x broker counts a segment as new
   * for minutes after its upload. It routes queries even to a replica that lacks a new segment, and
   * flags nothing when the rows are then missing.
   *
   * @return false if someone changed or deleted one of them meanwhile
   */
  boolean backdate(Collection<String> segments);

  /** Unassigns the segments. Their metadata and files follow later, unless the controller dies. */
  void delete(Collection<String> segments);

  /** Takes the segments off their servers, but keeps their metadata and files. */
  void unassign(Collection<String> segments);

  /** As {@link #readMasks}, but a store may keep the answer until other segments are visible. */
  default List<Provenance.Mask> masks(Set<String> visible) {
    return readMasks(visible);
  }

  /** What the masked ones among these segments hide. */
  default List<Provenance.Mask> readMasks(Collection<String> segments) {
    return records(segments.stream().filter(SegmentNames::isMasked).toList()).values().stream()
        .flatMap(record -> record.provenance().stream())
        .flatMap(p -> p instanceof Provenance.Data data ? data.mask().stream() : Stream.empty())
        .toList();
  }

  /** Removes from the deep store whatever is left under these names. */
  void erase(Collection<String> segments);

  /**
   * Has every live broker rebuild its routing. True once they all have; false if there is none, or
   * one did not answer.
   */
  boolean rebuildRouting();

  /** A segment's custom metadata in ZooKeeper. */
  record SegmentRecord(Map<String, String> custom) {

    public Optional<Provenance> provenance() {
      return Provenance.fromMetadata(custom);
    }
  }
}
