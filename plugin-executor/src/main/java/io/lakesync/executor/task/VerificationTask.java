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
import io.lakesync.executor.dimension.ServedDimensionSegmentFetcher;
import io.lakesync.executor.verify.SegmentVerifier;
import io.lakesync.executor.work.HeapReservingLakeTable;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.state.RedactingFailureReporter;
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

/**
 * Verifies the segments of one {@link VerificationTaskPlan}. It changes nothing that a sync reads.
 */
final class VerificationTask {
  private static final Logger LOG = LoggerFactory.getLogger(VerificationTask.class);
  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(1);

  private final TaskType type;
  private final VerificationTaskConfig task;
  private final String minion;
  private final ZkHelixPropertyStore<ZNRecord> store;
  private final VerificationNodes nodes;
  private final Consumer<String> progress;
  private final RedactingFailureReporter failures;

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
    this.failures = new RedactingFailureReporter(task.table());
  }

  /**
   * Stores the result, even of a failure, unless the task is cancelled or the verification was
   * removed.
   */
  void run() throws InterruptedException {
    try {
      VerificationTaskPlan plan = nodes.taskPlan(task.index()).orElse(null);
      if (plan != null) {
        verify(plan);
      }
    } catch (Exception | Error e) {
      if (Thread.interrupted() || e instanceof InterruptedException) {
        throw new InterruptedException();
      }
      VerificationFinding failure =
          VerificationFinding.of(
              VerificationFinding.Kind.UNCHECKED, List.of(), "A task failed. " + describeSafely(e));
      storeResult(VerifiedCounts.NONE, List.of(failure));
    }
  }

  private void verify(VerificationTaskPlan plan) throws IOException, InterruptedException {
    TableConfig table = ZKMetadataProvider.getTableConfig(store, task.table());
    Location location = failures.settings(type, table).location();
    if (!location.uri().equals(plan.uri())) {
      throw new Refusal("The source's URI changed meanwhile. Sync, then verify again.");
    }
    try (ScratchFolder spill = ScratchFolder.create();
        ScratchFolder copies = ScratchFolder.create();
        LakeTable unfiltered =
            ClassLoaderIsolatedTable.open(type, spill.asSpillFolderOf(location))) {
      LakeTable source =
          FilteredLakeTable.of(
              new HeapReservingLakeTable(unfiltered, task.table()),
              plan.snapshot(),
              plan.recipe(),
              plan.goal());
      ServerSegmentDownloader servers =
          new ServerSegmentDownloader(task.table(), copies.path(), task.tokenNeedsTls());
      SegmentVerifier.SegmentFetcher fetcher =
          table.isDimTable() ? new ServedDimensionSegmentFetcher(servers) : servers;
      SegmentVerifier verifier = new SegmentVerifier(source, plan, fetcher, this::describeSafely);
      long nextProgress = System.nanoTime();
      for (VerificationUnit unit : plan.checks()) {
        if (System.nanoTime() - nextProgress >= 0) {
          if (!nodes.exists()) {
            return;
          }
          nodes.putProgress(task.index(), verifier.counts());
          progress.accept("Verifying " + unit.names().get(0));
          nextProgress = System.nanoTime() + PROGRESS_INTERVAL.toNanos();
        }
        verifier.verify(unit);
      }
      storeResult(verifier.counts(), verifier.findings());
    }
  }

  private void storeResult(VerifiedCounts counts, List<VerificationFinding> findings) {
    nodes.putResult(task.index(), new VerificationNodes.Result(counts, findings));
  }

  /**
   * Describes a failure. Only LakeSync's own messages are shown or logged, since a library's may
   * quote a row.
   */
  private String describeSafely(Throwable thrown) {
    Throwable failure = FullDiskErrorTranslator.explain(thrown, minion, ScratchFolder.root());
    if (Refusal.hasUserMessage(failure)) {
      return failures.redact(String.valueOf(failure.getMessage()));
    }
    String name = failure.getClass().getName();
    LOG.warn("{}: a check failed on {} at {}", task.table(), name, failure.getStackTrace());
    return "A minion failed on " + name + ". Its log says where.";
  }
}
