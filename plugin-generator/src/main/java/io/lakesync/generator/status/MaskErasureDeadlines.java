package io.lakesync.generator.status;

import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.plan.CompactionRule;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorHealth.Finding;
import io.lakesync.generator.table.TableWithTaskEntry;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The masks of the segments that queries see, held against the time in which their rows must be
 * erased.
 *
 * @param compaction empty if the mirror's settings are refused, in which case nothing is compacted
 */
public record MaskErasureDeadlines(
    List<Provenance.Mask> masks, Optional<CompactionRule> compaction) {
  static final MaskErasureDeadlines NONE = new MaskErasureDeadlines(List.of(), Optional.empty());

  public static MaskErasureDeadlines read(
      TableWithTaskEntry mirror, LineageAndPlacement view, long now) {
    List<Provenance.Mask> masks = mirror.table().store().masks(view.visible());
    return masks.isEmpty()
        ? NONE
        : new MaskErasureDeadlines(
            masks,
            HealthNoticeFinder.validSettings(mirror)
                .map(settings -> new CompactionRule(settings.eraseWithin(), now)));
  }

  long rows() {
    return masks.stream().mapToLong(Provenance.Mask::rows).sum();
  }

  /** When the oldest masked row was masked. */
  Optional<Long> since() {
    return masks.stream()
        .filter(mask -> mask.rows() > 0)
        .map(Provenance.Mask::since)
        .min(Long::compare);
  }

  /** Whether the time of any of the masks is nearly up. */
  public boolean isCompactionUrgent() {
    return compaction.filter(rule -> masks.stream().anyMatch(rule::isUrgent)).isPresent();
  }

  public boolean isCompactionDue() {
    return compaction.filter(rule -> masks.stream().anyMatch(rule::isDue)).isPresent();
  }

  /** Whether the next run rebuilds any of these segments, even if the source has nothing new. */
  boolean awaitRebuild(Optional<MaskChoice> choice) {
    return isCompactionDue()
        || (!masks.isEmpty() && choice.filter(known -> !known.on()).isPresent());
  }

  /** Whether a masked row is overdue, or will never be erased because the settings are refused. */
  boolean isErasureFailing() {
    return compaction.isEmpty() ? rows() > 0 : overdueErasure().isPresent();
  }

  Optional<Finding> overdueErasure() {
    long overdue =
        compaction.map(rule -> masks.stream().filter(rule::isOverdue).count()).orElse(0L);
    return eraseBy()
        .filter(time -> overdue > 0)
        .map(
            time ->
                HealthCause.ERASURE_OVERDUE.saying(
                    ("Deleted rows are still on disk in %s of the masked segments, though"
                         + " lakesync.eraseWithin ran out at %s. Queries do not see them. Fix any"
                         + " other problem of the mirror, and compaction erases them by itself. If"
                         + " there is none, give the table more minions or raise"
                         + " lakesync.eraseWithin.")
                        .formatted(overdue, Instant.ofEpochSecond(time / 1000))));
  }

  MirrorHealth.Masks describe(Optional<MaskChoice> choice) {
    return new MirrorHealth.Masks(
        choice.orElse(null), masks.size(), rows(), since().orElse(null), eraseBy().orElse(null));
  }

  private Optional<Long> eraseBy() {
    return compaction.flatMap(rule -> since().map(since -> since + rule.eraseWithin().toMillis()));
  }
}
