package io.lakesync.generator.status;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.wire.status.MirrorHealth.Finding;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.pinot.state.StoredFailure;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.helix.AccessOption;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.zookeeper.data.Stat;

/**
 * The last failure of a run, a task or a commit, after which the mirror has not caught up.
 *
 * @param failedAt when it was noted
 * @param editedAt when the table config or the schema was last saved
 */
record LastFailure(MirrorStatus.Failure failure, long failedAt, long editedAt) {
  private static final Duration PROGRESS_THAT_CLEARS_A_FAILURE = Duration.ofMinutes(5);

  static LastFailure read(ControllerTableHandle table, StoredFailure stored) {
    return new LastFailure(
        stored.failure(),
        stored.recordedAt(),
        Math.max(
            savedAt(
                table,
                ZKMetadataProvider.constructPropertyStorePathForResourceConfig(table.name())),
            savedAt(
                table, ZKMetadataProvider.constructPropertyStorePathForSchema(table.rawName()))));
  }

  /**
   * Whether it no longer says how the mirror is doing: the mirror was edited since, or a later swap
   * has got data onto a server and has either uploaded everything or kept uploading for five
   * minutes. With a weaker rule, a failure that repeats would come and go, and its alert would
   * never fire.
   */
  boolean isSuperseded(LineageAndPlacement view) {
    return editedAt > failedAt
        || view.lineage()
            .open()
            .filter(swap -> swap.since() > failedAt)
            .filter(swap -> hasLoadedData(swap, view))
            .filter(
                swap ->
                    view.uploaded().size() == swap.hidden().size()
                        || view.placement().assignedAt() - swap.since()
                            > PROGRESS_THAT_CLEARS_A_FAILURE.toMillis())
            .isPresent();
  }

  private static boolean hasLoadedData(Lineage.Swap swap, LineageAndPlacement view) {
    return view.uploaded().stream()
        .filter(segment -> SegmentNames.namedBy(swap.id(), segment))
        .anyMatch(s -> !SegmentNames.isHead(s) && view.placement().of(s).online() > 0);
  }

  /** The error, without the table's name that it starts with. */
  String error(String table) {
    String prefix = table + ": ";
    String message = failure.message();
    return message.startsWith(prefix) ? message.substring(prefix.length()) : message;
  }

  Finding asProblem(String table) {
    return HealthCause.RUN_FAILED.saying("A run failed at %s: %s".formatted(time(), error(table)));
  }

  Finding asNotice(String table) {
    return HealthCause.PAST_FAILURE.saying(
        "A run failed at %s, but its cause may have passed. The error was: %s"
            .formatted(time(), error(table)));
  }

  private Instant time() {
    return Instant.ofEpochMilli(failedAt).truncatedTo(ChronoUnit.SECONDS);
  }

  private static long savedAt(ControllerTableHandle table, String node) {
    Stat stat = table.pinot().getPropertyStore().getStat(node, AccessOption.PERSISTENT);
    return stat == null ? 0 : stat.getMtime();
  }
}
