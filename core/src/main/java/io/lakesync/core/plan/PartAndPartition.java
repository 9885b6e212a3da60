package io.lakesync.core.plan;

import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.Part;

/**
 * Which of its slices' rows a segment holds.
 *
 * @param partition of the table's key; 0 if the table has none
 */
public record PartAndPartition(Part part, int partition) {
  static PartAndPartition of(Provenance.Data segment) {
    return new PartAndPartition(segment.part(), segment.partition());
  }
}
