package io.lakesync.lake.hudi.timeline;

import java.util.NavigableSet;

/**
 * The instants of the writes that belong to a snapshot.
 *
 * @param active the completed writes that were still in the active timeline
 * @param archivedBefore writes before this instant had been archived, and belong to the snapshot
 *     unless they were rolled back
 * @param pending writes before {@code archivedBefore} that had not completed, and so do not belong
 *     to the snapshot
 */
public record CommittedInstants(
    NavigableSet<String> active, String archivedBefore, NavigableSet<String> pending) {
  public boolean covers(String instant) {
    return active.contains(instant) || archived(instant);
  }

  public boolean archived(String instant) {
    return instant.compareTo(archivedBefore) < 0
        && !active.contains(instant)
        && !pending.contains(instant);
  }
}
