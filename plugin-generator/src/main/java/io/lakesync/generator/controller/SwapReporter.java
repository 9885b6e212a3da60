package io.lakesync.generator.controller;

import io.lakesync.core.Refusal;
import io.lakesync.core.swap.CommitResult;
import io.lakesync.core.swap.Lineage;
import io.lakesync.generator.pinot.HelixSegmentStore;
import io.lakesync.generator.status.MirrorState;
import io.lakesync.generator.status.SwapHistoryRecorder;
import io.lakesync.generator.table.MirroredTable;
import io.lakesync.pinot.state.FailureReporter;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits a live table's swaps, and reports why one cannot be. */
public record SwapReporter(MirroredTable table) {
  private static final Logger LOG = LoggerFactory.getLogger(SwapReporter.class);

  /** How long a complete swap may wait for servers or brokers before that counts as a failure. */
  private static final Duration STALL = Duration.ofMinutes(10);

  private static final String UNLOADABLE =
      "No server could load one of the new segments. The servers' logs say why; check their disks,"
          + " and the table's index settings.";

  /** Commits the swap if it is ready. */
  public CommitResult commit(String swap) {
    CommitResult verdict = table.swaps().commit(swap);
    note(swap, verdict);
    return verdict;
  }

  /** Takes note of how an attempt to commit ended, whoever made it. */
  void note(String swap, CommitResult verdict) {
    if (verdict == CommitResult.COMMITTED) {
      LOG.info("{}: committed swap {}", table.name(), swap);
      new SwapHistoryRecorder(table).committed(swap);
    } else if (verdict == CommitResult.UNLOADABLE) {
      table.ledger().goal(swap).ifPresent(goal -> report(UNLOADABLE, goal.asOf()));
    } else if (verdict == CommitResult.WAITING) {
      reportIfStalled();
    }
  }

  /** Counts from the swap's last upload, or from its commit if brokers have yet to confirm that. */
  void reportIfStalled() {
    long now = System.currentTimeMillis();
    long longAgo = now - STALL.toMillis();
    HelixSegmentStore store = table.store();
    Lineage lineage = store.lineage();
    if (lineage.swaps(Lineage.Phase.COMMITTED).stream().anyMatch(swap -> swap.since() < longAgo)
        || lineage
            .open()
            .filter(swap -> swap.since() < longAgo && store.lastUploadAt(swap.hides()) < longAgo)
            .isPresent()) {
      report(MirrorState.HELD_UP, now);
    }
  }

  private void report(String message, long asOf) {
    new FailureReporter(table.name()).report(new Refusal(message), table.ledger(), asOf);
  }
}
