package io.lakesync.executor.task;

import io.lakesync.core.Refusal;
import io.lakesync.core.filter.FilteredLakeTable;
import io.lakesync.core.isolation.ClassLoaderIsolatedTable;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.swap.CommitResult;
import io.lakesync.core.wire.BuildTaskConfig;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.executor.work.ParallelJobs;
import io.lakesync.executor.work.SourceReadLimits;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Slice;
import io.lakesync.pinot.state.FailureReporter;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.state.SilentReadNodes;
import io.lakesync.pinot.table.TaskEntries;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out one share. Running it twice, or late, does no harm. */
final class BuildTask {
  private static final Logger LOG = LoggerFactory.getLogger(BuildTask.class);

  /** After this the task frees its minion, and leaves the commit to the controller. */
  private static final Duration COMMIT_PATIENCE = Duration.ofSeconds(20);

  private static final long FIRST_PAUSE_MILLIS = 25;
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  private final TaskType type;
  private final BuildTaskConfig task;
  private final String minion;
  private final ZkHelixPropertyStore<ZNRecord> store;
  private final MinionControllerClient controller;
  private final Consumer<String> progress;

  BuildTask(
      TaskType type,
      BuildTaskConfig task,
      String minion,
      ZkHelixPropertyStore<ZNRecord> store,
      Consumer<String> progress) {
    this.type = type;
    this.task = task;
    this.minion = minion;
    this.store = store;
    this.progress = progress;
    this.controller = new MinionControllerClient(task);
  }

  /**
   * Runs it.
   *
   * @throws Refusal with a message that is safe to show, and that is already logged and noted
   * @throws InterruptedException if it was cancelled
   */
  void run() throws InterruptedException {
    MirrorZkState ledger = new MirrorZkState(store, task.table());
    long asOf = System.currentTimeMillis();
    FailureReporter attempt = new FailureReporter(task.table());
    try {
      TaskPlan share = ledger.taskPlan(task.swap(), task.share()).orElse(null);
      TableConfig table = ZKMetadataProvider.getTableConfig(store, task.table());
      if (share == null || TaskEntries.typeOf(table).isEmpty()) {
        LOG.info("{}: swap {} has ended, so there is nothing to do", task.table(), task.swap());
        return;
      }
      asOf = share.goal().asOf();
      Location location = attempt.settings(type, table).location();
      if (!location.uri().equals(share.uri())) {
        throw new Refusal("The source's URI changed during the swap. The next run plans anew.");
      }
      if (buildAndUpload(share, table, location)) {
        progress.accept("Uploaded this task's segments; asking for the commit");
        commit();
      }
    } catch (Exception | Error e) {
      if (Thread.interrupted() || e instanceof InterruptedException) {
        throw new InterruptedException();
      }
      throw attempt.report(FullDiskDetector.explain(e, minion, ScratchFolder.root()), ledger, asOf);
    }
  }

  /** False if the swap ended meanwhile. */
  private boolean buildAndUpload(TaskPlan share, TableConfig table, Location location)
      throws Exception {
    Builders builders = new Builders(share, table, isHybrid());
    SegmentUploader uploads = new SegmentUploader(task, table, controller);
    List<SegmentSpec> orders = share.orders();
    AtomicBoolean open = new AtomicBoolean(true);
    try (ScratchFolder spill = ScratchFolder.create();
        SourceReadWatchdog watchdog =
            new SourceReadWatchdog(InstantSource.system(), this::noteSilence);
        LakeTable whole =
            watchdog.watch(() -> ClassLoaderIsolatedTable.open(type, spill.lentTo(location)))) {
      LakeTable source =
          FilteredLakeTable.of(whole, share.snapshot(), share.recipe(), share.goal());
      ParallelJobs.forEach(
          orders.size(),
          SourceReadLimits.SEGMENTS_PER_TABLE,
          number -> {
            SegmentSpec order = orders.get(number);
            if (open.get() && !isUploaded(order.segment())) {
              progress.accept(
                  "Building segment %s of %s for snapshot %s"
                      .formatted(number + 1, orders.size(), share.goal().snapshotId()));
              long bytes =
                  order.slices().stream().mapToLong(Slice::bytes).sum() / order.part().count();
              open.compareAndSet(
                  true,
                  SourceReadLimits.segment(
                      task.table(), bytes, () -> deliver(builders, source, order, uploads)));
            }
          });
    }
    return open.get();
  }

  private boolean deliver(
      Builders builders, LakeTable source, SegmentSpec order, SegmentUploader uploads)
      throws Exception {
    try (ScratchFolder folder = ScratchFolder.create()) {
      if (!uploads.upload(builders.build(source, order, folder.path()))) {
        return false;
      }
    }
    LOG.info(
        "{}: share {} uploaded {}, of {} slices",
        task.table(),
        task.share(),
        order.segment(),
        order.slices().size());
    return true;
  }

  private void noteSilence(Optional<Instant> since) {
    SilentReadNodes notes = new MirrorZkState(store, task.table()).silentReads(task.swap());
    since.ifPresentOrElse(
        time -> notes.put(task.share(), new SilentReadNodes.Read(minion, time.toEpochMilli())),
        () -> notes.remove(task.share()));
  }

  /** Whichever task finishes last finds the swap complete. */
  private void commit() throws InterruptedException {
    long deadline = System.nanoTime() + COMMIT_PATIENCE.toNanos();
    long pause = FIRST_PAUSE_MILLIS;
    while (controller.commit() == CommitResult.WAITING && System.nanoTime() < deadline) {
      Thread.sleep(pause);
      pause = Math.min(pause + pause / 2, LONGEST_PAUSE_MILLIS);
    }
  }

  private boolean isUploaded(String segment) {
    return ZKMetadataProvider.getSegmentZKMetadata(store, task.table(), segment) != null;
  }

  private boolean isHybrid() {
    String name = TableNameBuilder.extractRawTableName(task.table());
    return ZKMetadataProvider.getRealtimeTableConfig(store, name) != null;
  }
}
