package io.lakesync.core.wire.status;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A mirror's committed swaps: totals over all of them, and the last few.
 *
 * @param maskedRows the sum of {@link Entry#maskedRows}
 * @param recent newest first
 */
public record SwapHistory(long count, long rows, long bytes, long maskedRows, List<Entry> recent) {
  public static final SwapHistory EMPTY = new SwapHistory(0, 0, 0, 0, List.of());

  private static final int KEPT = 10;

  /**
   * One swap. Segments are counted without the head.
   *
   * @param began when a run first chose its snapshot
   * @param dropped leaves out the segments that masked ones replaced
   * @param rows in the segments that it built
   * @param bytes the size of those in the deep store
   * @param masked the masked segments that it made
   * @param maskedRows how many more rows those hide than the segments that they replaced
   */
  public record Entry(
      String id,
      String snapshot,
      long began,
      long committed,
      int built,
      int dropped,
      long rows,
      long bytes,
      int masked,
      long maskedRows) {}

  public SwapHistory plus(Entry swap) {
    return new SwapHistory(
        count + 1,
        rows + swap.rows(),
        bytes + swap.bytes(),
        maskedRows + swap.maskedRows(),
        Stream.concat(Stream.of(swap), recent.stream())
            .sorted(Comparator.comparingLong(Entry::committed).reversed())
            .limit(KEPT)
            .toList());
  }
}
