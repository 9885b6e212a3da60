package io.lakesync.executor.task;

import io.lakesync.core.Refusal;
import io.lakesync.core.filter.FilteredLakeTable;
import io.lakesync.core.isolation.ClassLoaderIsolatedTable;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.wire.verify.VerificationFinding;
import io.lakesync.core.wire.verify.VerificationTaskConfig;
import io.lakesync.core.wire.verify.VerificationTaskPlan;
import io.lakesync.core.wire.verify.VerificationUnit;
import io.lakesync.core.wire.verify.VerifiedCounts;
import io.lakesync.executor.verify.SegmentVerifier;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.pinot.state.FailureReporter;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.state.VerificationNodes;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.spi.config.table.TableConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out one share of a verification. It changes nothing that a sync reads. */
final class VerificationTask {
  private static final Logger LOG = LoggerFactory.getLogger(VerificationTask.class);
  private static final Duration NOTE_PROGRESS_EVERY = Duration.ofSeconds(1);

  private final TaskType type;
  private final VerificationTaskConfig task;
  private final String minion;
  private final ZkHelixPropertyStore<ZNRecord> store;
  private final VerificationNodes nodes;
  private final Consumer<String> progress;
  private final FailureReporter attempt;

  VerificationTask(
      TaskType type,
      VerificationTaskConfig task,
      String minion,
      ZkHelixPropertyStore<ZNRecord> store,
      Consumer<String> progress) {
    this.type = type;
    this.task = task;
    this.minion = minion;
    this.store = store;
    this.nodes = new VerificationNodes(new MirrorZkState(store, task.table()), task.verification());
    this.progress = progress;
    this.attempt = new FailureReporter(task.table());
  }

  /** Stores its result, also if it fails, unless it is cancelled or nobody waits for it. */
  void run() throws InterruptedException {
    try {
      VerificationTaskPlan share = nodes.share(task.share()).orElse(null);
      if (share != null) {
        check(share);
      }
    } catch (Exception | Error e) {
      if (Thread.interrupted() || e instanceof InterruptedException) {
        throw new InterruptedException();
      }
      VerificationFinding failure =
          VerificationFinding.of(
              VerificationFinding.Kind.UNCHECKED, List.of(), "A task failed. " + word(e));
      end(VerifiedCounts.NONE, List.of(failure));
    }
  }

  private void check(VerificationTaskPlan share) throws IOException, InterruptedException {
    TableConfig table = ZKMetadataProvider.getTableConfig(store, task.table());
    Location location = attempt.settings(type, table).location();
    if (!location.uri().equals(share.uri())) {
      throw new Refusal("The source's URI changed meanwhile. Sync, then verify again.");
    }
    try (ScratchFolder spill = ScratchFolder.create();
        ScratchFolder copies = ScratchFolder.create();
        LakeTable whole = ClassLoaderIsolatedTable.open(type, spill.lentTo(location))) {
      LakeTable source =
          FilteredLakeTable.of(whole, share.snapshot(), share.recipe(), share.goal());
      ServerSegmentDownloader servers =
          new ServerSegmentDownloader(task.table(), copies.path(), task.tokenNeedsTls());
      SegmentVerifier checker = new SegmentVerifier(source, share, servers, this::word);
      long nextNote = System.nanoTime();
      for (VerificationUnit check : share.checks()) {
        if (System.nanoTime() - nextNote >= 0) {
          if (!nodes.wanted()) {
            return;
          }
          nodes.putProgress(task.share(), checker.tally());
          progress.accept("Verifying " + check.names().get(0));
          nextNote = System.nanoTime() + NOTE_PROGRESS_EVERY.toNanos();
        }
        checker.check(check);
      }
      end(checker.tally(), checker.findings());
    }
  }

  private void end(VerifiedCounts tally, List<VerificationFinding> findings) {
    nodes.putResult(task.share(), new VerificationNodes.Result(tally, findings));
  }

  /** Only our own words are shown or logged, since a library's may quote a row. */
  private String word(Throwable thrown) {
    Throwable failure = FullDiskDetector.explain(thrown, minion, ScratchFolder.root());
    if (Refusal.isForeseen(failure)) {
      return attempt.strikeSecrets(String.valueOf(failure.getMessage()));
    }
    String name = failure.getClass().getName();
    LOG.warn("{}: a check failed on {} at {}", task.table(), name, failure.getStackTrace());
    return "A minion failed on " + name + ". Its log says where.";
  }
}
