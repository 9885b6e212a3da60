package io.lakesync.lake.delta.log;

import java.io.IOException;
import java.util.function.Supplier;

/**
 * Remembers which log files Kernel chose, for as long as it would be asked the same about the same
 * listing. Kernel logs about ten lines for each choice, which a run with nothing to do would
 * otherwise repeat.
 */
final class DeltaLogSegmentCache {
  private final RecentTablesMap<Entry> choices = new RecentTablesMap<>();

  private record Entry(
      String question, long listedFrom, String listingDigest, DeltaLogSegment segment) {}

  /**
   * Always lists the log, as far back as Kernel did.
   *
   * @param question all that the choice depends on, apart from the listing
   */
  DeltaLogSegment getOrChoose(
      String table, String question, LogFolderViewForKernel view, Supplier<DeltaLogSegment> kernel)
      throws IOException {
    Entry known = choices.get(table);
    if (known != null && known.question().equals(question)) {
      view.listBackTo(known.listedFrom());
      if (view.digest().equals(known.listingDigest())) {
        return known.segment();
      }
    }
    DeltaLogSegment segment = kernel.get();
    choices.put(table, new Entry(question, view.listedFrom(), view.digest(), segment));
    return segment;
  }
}
