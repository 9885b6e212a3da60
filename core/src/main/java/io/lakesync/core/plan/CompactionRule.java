package io.lakesync.core.plan;

import io.lakesync.core.plan.provenance.Provenance;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Says when a masked segment is to be rebuilt from the source, which erases the rows that it hides.
 *
 * @param eraseWithin the longest that a row may stay masked
 * @param now in epoch milliseconds
 */
public record CompactionRule(Duration eraseWithin, long now) {
  private static final int MOST_HIDDEN_PERCENT = 20;

  /** Shares of {@link #eraseWithin}. The time between the two is for rebuilding in portions. */
  private static final double DUE = 0.75;

  private static final double URGENT = 0.875;

  /** The segments that one read of the source rebuilds, and the masks of those that have one. */
  record MaskedRead(List<String> segments, List<Provenance.Mask> masks, long sourceBytes) {
    private long since() {
      return masks.stream()
          .filter(mask -> mask.rows() > 0)
          .mapToLong(Provenance.Mask::since)
          .min()
          .orElseThrow();
    }
  }

  public boolean isDue(Provenance.Mask mask) {
    return hasAged(mask, DUE)
        || (mask.rows() > 0 && 100L * mask.rows() >= (long) MOST_HIDDEN_PERCENT * mask.baseRows());
  }

  /** Whether its time is nearly up. */
  public boolean isUrgent(Provenance.Mask mask) {
    return hasAged(mask, URGENT);
  }

  /** Whether its rows should have been erased by now. */
  public boolean isOverdue(Provenance.Mask mask) {
    return hasAged(mask, 1);
  }

  /**
   * The segments that one swap rebuilds. It takes those that are due, oldest first, until it has
   * this many bytes of the source to read, so that later commits need not wait long. It takes all
   * whose time is nearly up.
   */
  Set<String> choose(List<MaskedRead> reads, long portion) {
    List<MaskedRead> due =
        reads.stream()
            .filter(read -> read.masks().stream().anyMatch(this::isDue))
            .sorted(Comparator.comparingLong(MaskedRead::since))
            .toList();
    Set<String> chosen = new HashSet<>();
    long bytes = 0;
    for (MaskedRead read : due) {
      if (bytes < portion || read.masks().stream().anyMatch(this::isUrgent)) {
        chosen.addAll(read.segments());
        bytes += read.sourceBytes();
      }
    }
    return chosen;
  }

  private boolean hasAged(Provenance.Mask mask, double share) {
    return mask.rows() > 0 && now - mask.since() >= share * eraseWithin.toMillis();
  }
}
