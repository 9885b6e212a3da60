package io.lakesync.core.swap.run;

import io.lakesync.core.ControllerThreadsAndTimeouts;
import io.lakesync.core.ForwardingLakeTable;
import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/**
 * Lets only two runs at a time list a source with very many files. Each run holds its whole list in
 * memory, so large tables on one schedule could otherwise fill the controller's heap.
 */
public final class LargeListingLimiter extends ForwardingLakeTable {
  static final int MANY_SLICES = 10_000;

  /** A run needs one of these to list more than {@link #MANY_SLICES}. */
  private static final Semaphore TURNS = new Semaphore(2, true);

  /** A turn ends with its run, or after this. */
  private static final Duration LONGEST_TURN = Duration.ofSeconds(15);

  /** It also ends once a listing has paused for this long, since the source may be silent. */
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

  private final Semaphore turns;
  private final AtomicLong listed = new AtomicLong();
  private final CompletableFuture<Boolean> turnOver = new CompletableFuture<>();
  private volatile boolean finished;

  public LargeListingLimiter(LakeTable source) {
    this(source, TURNS);
  }

  LargeListingLimiter(LakeTable source, Semaphore turns) {
    super(source);
    this.turns = turns;
  }

  @Override
  public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    finished = false;
    super.slices(snapshot, columns, takingTurns(sink));
    finished = true;
  }

  @Override
  public Optional<Set<String>> changedSlices(
      Snapshot from, Snapshot to, List<Field> columns, BiConsumer<Slice, List<Bounds>> added) {
    Optional<Set<String>> removed = super.changedSlices(from, to, columns, takingTurns(added));
    finished = removed.isPresent();
    return removed;
  }

  @Override
  public void close() {
    turnOver.complete(true);
    super.close();
  }

  private BiConsumer<Slice, List<Bounds>> takingTurns(BiConsumer<Slice, List<Bounds>> sink) {
    return (slice, bounds) -> {
      if (listed.incrementAndGet() == MANY_SLICES) {
        awaitTurn();
      }
      sink.accept(slice, bounds);
    };
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Releasing cannot fail.
  private void awaitTurn() {
    try {
      turns.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal("Listing the source was stopped before it ended. The next run retries.", e);
    }
    turnOver
        .completeOnTimeout(true, LONGEST_TURN.toMillis(), TimeUnit.MILLISECONDS)
        .thenRun(turns::release);
    watchForPause();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The check cannot fail.
  private void watchForPause() {
    long before = listed.get();
    ControllerThreadsAndTimeouts.TIMER.schedule(
        () -> {
          if (finished || turnOver.isDone()) {
            return;
          }
          if (listed.get() == before) {
            turnOver.complete(true);
          } else {
            watchForPause();
          }
        },
        LONGEST_PAUSE.toMillis(),
        TimeUnit.MILLISECONDS);
  }
}
