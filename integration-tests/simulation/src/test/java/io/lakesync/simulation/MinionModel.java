package io.lakesync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.plan.SegmentBuildWeightTracker;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.CombinedTaskState;
import io.lakesync.core.swap.run.EarlierSwapsAndRepairsLookup;
import io.lakesync.core.swap.run.RunResult;
import io.lakesync.core.wire.MaskedSegmentSpec;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Helix's jobs and the minions' tasks, which go step by step and may be late, twinned or killed.
 */
final class MinionModel implements EarlierSwapsAndRepairsLookup {
  /** The longest that the controller takes over an upload that the fence has let through. */
  static final Duration UPLOAD_TIME = Duration.ofMinutes(10);

  private static final int MASKS = -1;

  private static final class Task {
    final String swap;
    final TaskPlan plan;
    final List<SegmentSpec> segments;

    /** Its next segment. The masks come before the first. */
    int next;

    /** Helix has given up on it, but it may still wake. */
    boolean abandoned;

    Task(String swap, TaskPlan plan) {
      this.swap = swap;
      this.plan = plan;
      this.segments = plan.orders().stream().flatMap(spec -> spec.segments().stream()).toList();
      this.next = plan.masks().isEmpty() ? 0 : MASKS;
    }
  }

  private record StartedUpload(Upload upload, long since) {}

  final Map<String, SegmentContent> contents = new HashMap<>();
  final Set<String> toRepair = new HashSet<>();
  final MaskPublisherModel publisher;
  final Map<String, FileWeights> overweightBySwap = new HashMap<>();
  int partitionsBuilt;
  int rowPartsBuilt;

  private final PinotModel pinot;
  private final SourceModel source;
  private final Random random;
  private final boolean fenced;
  private final Consumer<String> commit;
  private final List<Task> tasks = new ArrayList<>();
  private final List<StartedUpload> uploads = new ArrayList<>();
  private final Map<String, SnapshotStamp> stamps = new HashMap<>();
  private final Set<String> submitted = new HashSet<>();
  private final Set<String> names = new HashSet<>();

  MinionModel(
      PinotModel pinot,
      SourceModel source,
      Random random,
      Set<Safeguard> removed,
      Consumer<String> commit) {
    this.pinot = pinot;
    this.source = source;
    this.random = random;
    this.fenced = !removed.contains(Safeguard.FENCE);
    this.publisher = new MaskPublisherModel(pinot, source, contents, removed);
    this.commit = commit;
  }

  @Override
  public CombinedTaskState tasksOf(String swap) {
    if (tasks.stream().anyMatch(task -> task.swap.equals(swap) && !task.abandoned)) {
      return CombinedTaskState.RUNNING;
    }
    return submitted.contains(swap) ? CombinedTaskState.FINISHED : CombinedTaskState.UNKNOWN;
  }

  @Override
  public Optional<SnapshotStamp> snapshotOf(String swap) {
    return Optional.ofNullable(stamps.get(swap));
  }

  @Override
  public Set<String> unmaskableBases(String swap) {
    return publisher.unmaskableBases(swap);
  }

  @Override
  public FileWeights overweightFiles(String swap) {
    return overweightBySwap.getOrDefault(swap, FileWeights.NONE);
  }

  @Override
  public Set<String> segmentsToRepair() {
    return toRepair;
  }

  void submit(RunResult.Opened opened) {
    submitted.add(opened.swap());
    for (TaskPlan plan : opened.tasks()) {
      stamps.put(opened.swap(), plan.goal());
      tasks.add(new Task(opened.swap(), plan));
      Stream.concat(
              plan.orders().stream().flatMap(spec -> spec.names().stream()),
              plan.masks().stream().map(MaskedSegmentSpec::segment))
          .forEach(name -> assertThat(names.add(name)).as("a name is new").isTrue());
    }
  }

  /** One task, awake or abandoned, sends its next upload or asks for the commit. */
  void stepTask() {
    pick(tasks).ifPresent(this::step);
  }

  void stepUpload() {
    pick(uploads).ifPresent(this::step);
  }

  /** Runs the tasks that Helix knows of to their ends, with servers that are quick or not. */
  void drain(Runnable afterEachUpload) {
    for (Task task : List.copyOf(tasks)) {
      while (tasks.contains(task) && !task.abandoned) {
        List<StartedUpload> stalled = List.copyOf(uploads);
        step(task);
        List.copyOf(uploads).stream().filter(u -> !stalled.contains(u)).forEach(this::finish);
        afterEachUpload.run();
      }
    }
  }

  boolean isUploading(String segment) {
    return uploads.stream().anyMatch(started -> started.upload().brings(segment));
  }

  void killTask() {
    pick(tasks).ifPresent(tasks::remove);
  }

  void abandonTask() {
    pick(tasks).ifPresent(task -> task.abandoned = true);
  }

  void twinTask() {
    pick(tasks)
        .ifPresent(
            task -> {
              Task twin = new Task(task.swap, task.plan);
              twin.next = task.next;
              twin.abandoned = true;
              tasks.add(twin);
            });
  }

  /** The controller that was handling them has died. */
  void loseUploads() {
    uploads.clear();
  }

  /** Finishes the uploads that could not still be under way at that time. */
  void finishUploadsBefore(long time) {
    List.copyOf(uploads).stream()
        .filter(started -> started.since() + UPLOAD_TIME.toMillis() <= time)
        .forEach(this::finish);
  }

  private void step(Task task) {
    if (task.next == task.segments.size()) {
      tasks.remove(task);
      commit.accept(task.swap);
      return;
    }
    int order = task.next++;
    Optional<Upload> upload;
    if (order == MASKS) {
      upload = sendMasks(task);
    } else {
      SegmentSpec spec = task.segments.get(order);
      SegmentBuildWeightTracker weigher = weigh(spec, task.plan.layout());
      if (weigher.isOverweight()) {
        overweightBySwap.merge(
            task.swap, weigher.weights(), (a, b) -> FileWeights.highestOf(List.of(a, b)));
        return;
      }
      upload = build(task, spec, weigher);
    }
    upload.ifPresentOrElse(
        sent -> uploads.add(new StartedUpload(sent, pinot.now)), () -> tasks.remove(task));
  }

  private void step(StartedUpload started) {
    if (!started.upload().step()) {
      uploads.remove(started);
    }
  }

  private Optional<Upload> sendMasks(Task task) {
    List<MaskedSegmentSpec> masks = task.plan.masks();
    return masks.stream().allMatch(spec -> canSend(spec.segment(), spec.changed()))
        ? Optional.of(publisher.publish(task.swap, masks))
        : Optional.empty();
  }

  private SegmentBuildWeightTracker weigh(SegmentSpec spec, SegmentLayout layout) {
    SegmentBuildWeightTracker weigher = new SegmentBuildWeightTracker(spec, layout);
    for (Slice slice : spec.slices()) {
      SourceFile file = source.fileOf(slice);
      int[] rows = new int[layout.partitions()];
      for (int row : file.read(slice.rows(), spec.part())) {
        rows[SourceModel.partitionOf(row, rows.length)] += file.pinotRowsPerRow();
      }
      for (int partition = 0; partition < rows.length; partition++) {
        weigher.add(slice, partition, new Batch(rows[partition], List.of()));
      }
    }
    return weigher;
  }

  private Optional<Upload> build(Task task, SegmentSpec spec, SegmentBuildWeightTracker weigher) {
    if (!canSend(spec.segment(), spec.slices())) {
      return Optional.empty();
    }
    BuiltSegmentUpload upload = new BuiltSegmentUpload(pinot, source, task.plan, spec, weigher);
    partitionsBuilt += spec.partition() > 0 ? 1 : 0;
    rowPartsBuilt += spec.part().cut() == Part.Cut.ROWS ? 1 : 0;
    contents.put(spec.segment(), upload.content);
    return Optional.of(upload);
  }

  private boolean canSend(String segment, List<Slice> toRead) {
    return toRead.stream().allMatch(source::hasFile) && (!fenced || pinot.peek().awaits(segment));
  }

  private void finish(StartedUpload started) {
    while (uploads.contains(started)) {
      step(started);
    }
  }

  private <T> Optional<T> pick(List<T> items) {
    return items.isEmpty()
        ? Optional.empty()
        : Optional.of(items.get(random.nextInt(items.size())));
  }
}
