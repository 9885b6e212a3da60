package io.lakesync.executor.task;

import io.lakesync.core.Refusal;
import io.lakesync.core.filter.FilteredLakeTable;
import io.lakesync.core.isolation.ClassLoaderIsolatedTable;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.swap.CommitResult;
import io.lakesync.core.wire.BuildTaskConfig;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.executor.segment.MissingStarTreeDetector;
import io.lakesync.executor.segment.OverweightSegmentException;
import io.lakesync.executor.segment.RowNumberColumnLakeTable;
import io.lakesync.executor.work.HeapReservingLakeTable;
import io.lakesync.executor.work.ParallelJobs;
import io.lakesync.executor.work.SegmentBuildAndReadLimits;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.pinot.state.LoadProgressNodes;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.state.MissingStarTreeIndexNote;
import io.lakesync.pinot.state.OwedRunNodes;
import io.lakesync.pinot.state.RedactingFailureReporter;
import io.lakesync.pinot.state.StalledReadAlertNodes;
import io.lakesync.pinot.table.TaskEntries;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the masks and builds and uploads the segments of one {@link TaskPlan}, then asks the
 * controller to commit the swap. Running it twice, or after its swap has ended, does no harm.
 */
final class BuildAndMaskTask {
  private static final Logger LOG = LoggerFactory.getLogger(BuildAndMaskTask.class);

  /**
   * How long the task waits for the commit. It then frees its minion, and the controller commits
   * later.
   */
  private static final Duration COMMIT_TIMEOUT = Duration.ofSeconds(20);

  private static final long FIRST_PAUSE_MILLIS = 25;
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  private final TaskType type;
  private final BuildTaskConfig task;
  private final String minion;
  private final ZkHelixPropertyStore<ZNRecord> store;
  private final MirrorZkState zkState;
  private final MinionControllerClient controller;
  private final Consumer<String> progress;

  BuildAndMaskTask(
      TaskType type,
      BuildTaskConfig task,
      String minion,
      ZkHelixPropertyStore<ZNRecord> store,
      Consumer<String> progress) {
    this.type = type;
    this.task = task;
    this.minion = minion;
    this.store = store;
    this.zkState = new MirrorZkState(store, task.table());
    this.progress = progress;
    this.controller = new MinionControllerClient(task);
  }

  /**
   * Runs the task.
   *
   * @throws Refusal with a message that is safe to show, and that is already logged and recorded
   *     for the status
   * @throws InterruptedException if it was cancelled
   */
  void run() throws InterruptedException {
    long asOf = System.currentTimeMillis();
    RedactingFailureReporter failures = new RedactingFailureReporter(task.table());
    try {
      TaskPlan plan = zkState.taskPlan(task.swap(), task.index()).orElse(null);
      TableConfig table = ZKMetadataProvider.getTableConfig(store, task.table());
      if (plan == null || TaskEntries.typeOf(table).isEmpty()) {
        LOG.info("{}: swap {} has ended, so there is nothing to do", task.table(), task.swap());
        return;
      }
      asOf = plan.goal().asOf();
      Location location = failures.settings(type, table).location();
      if (!location.uri().equals(plan.uri())) {
        throw new Refusal("The source's URI changed during the swap. The next run plans anew.");
      }
      if (buildAndUpload(plan, table, location)) {
        progress.accept("Uploaded this task's segments; asking for the commit");
        commit();
      }
    } catch (Exception | Error e) {
      if (Thread.interrupted() || e instanceof InterruptedException) {
        throw new InterruptedException();
      }
      throw failures.report(
          FullDiskErrorTranslator.explain(e, minion, ScratchFolder.root()), zkState, asOf);
    }
  }

  /** Returns false if there is no commit to ask for. */
  private boolean buildAndUpload(TaskPlan plan, TableConfig table, Location location)
      throws Exception {
    ColumnarOrRowSegmentBuilder builders = new ColumnarOrRowSegmentBuilder(plan, table, isHybrid());
    SegmentUploader uploader = new SegmentUploader(task, table, plan.schema(), controller);
    LoadProgressNodes progressNodes = zkState.loadProgress(task.swap());
    String attempt = UUID.randomUUID().toString();
    try (ScratchFolder spill = ScratchFolder.create();
        LoadProgressReporter load = new LoadProgressReporter(n -> progressNodes.put(attempt, n));
        StalledReadReporter watchdog =
            new StalledReadReporter(InstantSource.system(), this::recordSilentRead);
        LakeTable unfiltered =
            watchdog.watch(
                () -> ClassLoaderIsolatedTable.open(type, spill.asSpillFolderOf(location)))) {
      LakeTable source =
          FilteredLakeTable.of(
              new RowNumberColumnLakeTable(
                  new HeapReservingLakeTable(load.counting(unfiltered), task.table())),
              plan.snapshot(),
              plan.recipe(),
              plan.goal());
      SegmentSpecRunner runner =
          new SegmentSpecRunner(
              plan,
              source,
              builders,
              (spec, segment) -> upload(table, spec, segment, uploader, load));
      // The masks go first, so that servers load them while the new rows are built.
      return new MaskDeletesSender(task.table(), source, plan.snapshot(), controller)
              .send(plan.masks())
          && runSpecs(plan, runner);
    }
  }

  /** Returns false if the swap has ended, or must be planned again. */
  private boolean runSpecs(TaskPlan plan, SegmentSpecRunner runner) throws Exception {
    List<SegmentSpec> specs = plan.orders();
    AtomicBoolean swapOpen = new AtomicBoolean(true);
    AtomicBoolean overweight = new AtomicBoolean();
    ParallelJobs.forEach(
        specs.size(),
        SegmentBuildAndReadLimits.SEGMENTS_PER_TABLE,
        number -> {
          SegmentSpec spec = specs.get(number);
          List<SegmentSpec> wanted =
              spec.segments().stream()
                  .filter(segment -> swapOpen.get() && !isUploaded(segment.segment()))
                  .toList();
          if (wanted.isEmpty()) {
            return;
          }
          progress.accept(
              "Building segment %s of %s for snapshot %s"
                  .formatted(number + 1, specs.size(), plan.goal().snapshotId()));
          try {
            swapOpen.compareAndSet(
                true,
                SegmentBuildAndReadLimits.segment(
                    task.table(), spec.sourceBytes(), () -> runner.run(spec, wanted)));
          } catch (OverweightSegmentException e) {
            overweight.set(true);
            askForSmallerSegments(spec, e);
          }
        });
    return swapOpen.get() && !overweight.get();
  }

  private void askForSmallerSegments(SegmentSpec spec, OverweightSegmentException found) {
    LOG.info("{}: {} is too large, so the next plan cuts it", task.table(), spec.segment());
    zkState.addOverweightFiles(
        task.swap(), spec.segment(), found.weigher().weightsToCutInto(found.pieces()));
    new OwedRunNodes(zkState).requestRun();
  }

  private boolean upload(
      TableConfig table,
      SegmentSpec spec,
      Path segment,
      SegmentUploader uploader,
      LoadProgressReporter load)
      throws Exception {
    if (MissingStarTreeDetector.areMissing(segment, table)) {
      MissingStarTreeIndexNote.put(zkState, table, spec.segment());
    }
    if (!uploader.upload(segment)) {
      return false;
    }
    if (!spec.slices().isEmpty()) {
      load.countUploadedSegment();
    }
    LOG.info(
        "{}: task {} uploaded {}, of {} slices",
        task.table(),
        task.index(),
        spec.segment(),
        spec.slices().size());
    return true;
  }

  private void recordSilentRead(Optional<Instant> since) {
    StalledReadAlertNodes silentReads = zkState.silentReads(task.swap());
    since.ifPresentOrElse(
        time ->
            silentReads.put(
                task.index(), new StalledReadAlertNodes.SilentRead(minion, time.toEpochMilli())),
        () -> silentReads.remove(task.index()));
  }

  /** Every task asks for the commit, and the last to finish finds the swap complete. */
  private void commit() throws InterruptedException {
    long deadline = System.nanoTime() + COMMIT_TIMEOUT.toNanos();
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
