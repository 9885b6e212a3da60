package io.lakesync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.CombinedTaskState;
import io.lakesync.core.swap.run.RunResult;
import io.lakesync.core.swap.run.SwapAndRepairLookup;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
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

/**
 * Helix's jobs and the minions' tasks, which go step by step and may be late, twinned or killed.
 */
final class MinionModel implements SwapAndRepairLookup {
  /** The longest that the controller takes over an upload that the fence has let through. */
  static final Duration UPLOAD_TIME = Duration.ofMinutes(10);

  /** What a segment holds. */
  record Content(String recipe, List<String> rows) {}

  private static final class Task {
    final String swap;
    final TaskPlan plan;
    int next;

    /** Helix has given up on it, but it may still wake. */
    boolean abandoned;

    Task(String swap, TaskPlan plan) {
      this.swap = swap;
      this.plan = plan;
    }
  }

  /** An upload that is past the fence. */
  private static final class Upload {
    final SegmentSpec spec;
    final long since;
    boolean recorded;

    Upload(SegmentSpec spec, long since) {
      this.spec = spec;
      this.since = since;
    }
  }

  final Map<String, Content> contents = new HashMap<>();

  private final PinotModel pinot;
  private final SourceModel source;
  private final Random random;
  private final boolean fenced;
  private final Consumer<String> commit;
  private final List<Task> tasks = new ArrayList<>();
  private final List<Upload> uploads = new ArrayList<>();
  private final Map<String, SnapshotStamp> stamps = new HashMap<>();
  private final Set<String> submitted = new HashSet<>();

  MinionModel(
      PinotModel pinot,
      SourceModel source,
      Random random,
      boolean fenced,
      Consumer<String> commit) {
    this.pinot = pinot;
    this.source = source;
    this.random = random;
    this.fenced = fenced;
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
    return Set.of();
  }

  @Override
  public Set<String> segmentsToRepair() {
    return Set.of();
  }

  void submit(RunResult.Opened opened) {
    submitted.add(opened.swap());
    for (TaskPlan plan : opened.tasks()) {
      stamps.put(opened.swap(), plan.goal());
      tasks.add(new Task(opened.swap(), plan));
      for (SegmentSpec spec : plan.orders()) {
        Content content =
            new Content(plan.recipe().hash(), SourceModel.rows(spec.slices(), spec.part()));
        assertThat(contents.put(spec.segment(), content)).as("a name used twice").isNull();
      }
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
        List<Upload> stalled = List.copyOf(uploads);
        step(task);
        List.copyOf(uploads).stream().filter(u -> !stalled.contains(u)).forEach(this::finish);
        afterEachUpload.run();
      }
    }
  }

  boolean isUploading(String segment) {
    return uploads.stream().anyMatch(upload -> upload.spec.segment().equals(segment));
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
        .filter(upload -> upload.since + UPLOAD_TIME.toMillis() <= time)
        .forEach(this::finish);
  }

  private void step(Task task) {
    if (task.next == task.plan.orders().size()) {
      tasks.remove(task);
      commit.accept(task.swap);
      return;
    }
    SegmentSpec spec = task.plan.orders().get(task.next++);
    if (!spec.slices().stream().allMatch(source::hasFile)
        || (fenced && !pinot.peek().awaits(spec.segment()))) {
      tasks.remove(task);
    } else {
      uploads.add(new Upload(spec, pinot.now));
    }
  }

  private void step(Upload upload) {
    if (upload.recorded) {
      pinot.assign(upload.spec.segment());
      uploads.remove(upload);
    } else if (pinot.record(upload.spec.segment(), upload.spec.provenance())) {
      upload.recorded = true;
    } else {
      uploads.remove(upload);
    }
  }

  private void finish(Upload upload) {
    while (uploads.contains(upload)) {
      step(upload);
    }
  }

  private <T> Optional<T> pick(List<T> items) {
    return items.isEmpty()
        ? Optional.empty()
        : Optional.of(items.get(random.nextInt(items.size())));
  }
}
