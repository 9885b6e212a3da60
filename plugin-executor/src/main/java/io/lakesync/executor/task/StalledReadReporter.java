package io.lakesync.executor.task;

import io.lakesync.core.ForwardingLakeTable;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reports when a task's reads of its source stop returning data. The storage client's time-outs and
 * retries take minutes to end such a read, and nothing else would show the problem until then.
 */
final class StalledReadReporter implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StalledReadReporter.class);

  /**
   * How long a read may return nothing. It gets a second more for each megabyte of its input, since
   * it may fetch all of that before its first row.
   */
  private static final Duration BASE_TIMEOUT = Duration.ofSeconds(15);

  private final InstantSource clock;
  private final Consumer<Optional<Instant>> report;
  private final Set<Call> calls = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "lakesync-watchdog"));

  private Optional<Instant> reported = Optional.empty();

  private final class Call implements AutoCloseable {
    final Duration timeout;
    volatile Instant lastProgressAt = clock.instant();

    Call(long bytes) {
      timeout = BASE_TIMEOUT.plusSeconds(bytes >> 20);
      calls.add(this);
    }

    @Override
    public void close() {
      calls.remove(this);
    }
  }

  /**
   * The callback gets the time at which the source fell silent, and an empty value once it
   * recovers.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // A check logs its own failure.
  StalledReadReporter(InstantSource clock, Consumer<Optional<Instant>> report) {
    this.clock = clock;
    this.report = report;
    timer.scheduleWithFixedDelay(this::check, 1, 1, TimeUnit.SECONDS);
  }

  /** Opens a source. Both the opening and all later reads are watched. */
  LakeTable watch(Supplier<LakeTable> opener) {
    Call opening = new Call(0);
    try (opening) {
      return new WatchedTable(opener.get());
    }
  }

  synchronized void check() {
    Instant now = clock.instant();
    Optional<Instant> silentSince =
        calls.stream()
            .filter(call -> call.lastProgressAt.plus(call.timeout).isBefore(now))
            .map(call -> call.lastProgressAt)
            .min(Comparator.naturalOrder());
    if (!silentSince.equals(reported)) {
      try {
        report.accept(silentSince);
        reported = silentSince;
      } catch (RuntimeException e) {
        LOG.warn("Could not note whether a source is silent", e);
      }
    }
  }

  @Override
  public void close() {
    timer.shutdown();
    calls.clear();
    check();
  }

  private final class WatchedTable extends ForwardingLakeTable {
    WatchedTable(LakeTable source) {
      super(source);
    }

    @Override
    public BitSet deletedRows(Snapshot snapshot, Slice slice, Part part) {
      Call call = new Call(slice.bytes() / part.count());
      try (call) {
        return super.deletedRows(snapshot, slice, part);
      }
    }

    @Override
    public void read(
        Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
      try (Call call = new Call(slice.bytes() / part.count())) {
        super.read(
            snapshot,
            slice,
            part,
            columns,
            batch -> {
              call.lastProgressAt = clock.instant();
              sink.accept(batch);
            });
      }
    }
  }
}
