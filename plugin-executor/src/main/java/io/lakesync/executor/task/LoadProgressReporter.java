package io.lakesync.executor.task;

import io.lakesync.core.ForwardingLakeTable;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.pinot.state.LoadProgressNodes.Counts;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts a task's rows and segments, and reports them every second and when it is closed. */
final class LoadProgressReporter implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LoadProgressReporter.class);

  private final Consumer<Counts> report;
  private final AtomicLong rows = new AtomicLong();
  private final Map<SlicePart, AtomicLong> longestReads = new ConcurrentHashMap<>();
  private final AtomicLong segments = new AtomicLong();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "lakesync-progress"));

  private Counts reported = new Counts(0, 0);

  private record SlicePart(String slice, Part part) {}

  @SuppressWarnings("FutureReturnValueIgnored") // A report logs its own failure.
  LoadProgressReporter(Consumer<Counts> report) {
    this.report = report;
    timer.scheduleWithFixedDelay(this::reportIfChanged, 1, 1, TimeUnit.SECONDS);
  }

  /** The same source, with its rows counted as they are first read. */
  LakeTable counting(LakeTable source) {
    return new ForwardingLakeTable(source) {
      @Override
      public void read(
          Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
        super.read(snapshot, slice, part, columns, sink.andThen(counterOfOneRead(slice, part)));
      }
    };
  }

  void countUploadedSegment() {
    segments.incrementAndGet();
  }

  @Override
  public void close() {
    timer.shutdown();
    reportIfChanged();
  }

  /** Counts only the rows that lie beyond those of every earlier read of the part. */
  private Consumer<Batch> counterOfOneRead(Slice slice, Part part) {
    AtomicLong longest =
        longestReads.computeIfAbsent(new SlicePart(slice.id(), part), unread -> new AtomicLong());
    AtomicLong thisRead = new AtomicLong();
    return batch -> {
      long reached = thisRead.addAndGet(batch.rows());
      rows.addAndGet(Math.max(0, reached - longest.getAndAccumulate(reached, Math::max)));
    };
  }

  private synchronized void reportIfChanged() {
    Counts now = new Counts(rows.get(), segments.get());
    if (!now.equals(reported)) {
      try {
        report.accept(now);
        reported = now;
      } catch (RuntimeException e) {
        LOG.warn("Could not note a task's progress", e);
      }
    }
  }
}
