package io.lakesync.core.swap.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LargeListingLimiterTest {
  private static final int MANY = LargeListingLimiter.MANY_SLICES;

  private final Semaphore turns = new Semaphore(1);

  @Test
  void aLargeListingWaitsForAnothersRunToEndAndASmallOneDoesNot() throws InterruptedException {
    CompletableFuture<Integer> second;
    try (LakeTable first = new LargeListingLimiter(new Files(MANY), turns)) {
      first.slices(first.latest(), slice -> {});
      second = CompletableFuture.supplyAsync(() -> listAndClose(2 * MANY));
      while (!turns.hasQueuedThreads()) {
        Thread.sleep(1);
      }

      assertThat(listAndClose(MANY - 1)).isEqualTo(MANY - 1);
      assertThat(second).isNotDone();
    }
    assertThat(second.join()).isEqualTo(2 * MANY);
    assertThat(turns.availablePermits()).isOne();
  }

  @Test
  @Timeout(10) // Less than the longest turn.
  void aListingThatFallsSilentGivesUpItsTurn() {
    try (LakeTable silent = new LargeListingLimiter(new Files(MANY), turns)) {
      List<Integer> others = new ArrayList<>();
      silent.slices(
          silent.latest(),
          slice -> {
            if (turns.availablePermits() == 0) {
              others.add(listAndClose(MANY));
            }
          });
      assertThat(others).containsExactly(MANY);
    }
  }

  @Test
  void aLongTailOfTheLogTakesATurnToo() {
    try (LakeTable table = new LargeListingLimiter(new Files(MANY), turns)) {
      table.changedSlices(table.at("0"), table.at("1"), List.of(), (slice, bounds) -> {});
      assertThat(turns.availablePermits()).isZero();
    }
    assertThat(turns.availablePermits()).isOne();
  }

  private int listAndClose(int files) {
    try (LakeTable table = new LargeListingLimiter(new Files(files), turns)) {
      List<Slice> slices = new ArrayList<>();
      table.slices(table.latest(), slices::add);
      return slices.size();
    }
  }

  /** A table of so many empty files. */
  private record Files(int count) implements LakeTable {
    @Override
    public Snapshot latest() {
      return at("0");
    }

    @Override
    public Snapshot at(String id) {
      return new Snapshot("table", id, "", List.of(), "");
    }

    @Override
    public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> to) {
      for (int i = 0; i < count; i++) {
        to.accept(new Slice("file" + i, "", 0, false, ""), List.of());
      }
    }

    @Override
    public Optional<Set<String>> changedSlices(
        Snapshot from, Snapshot to, List<Field> columns, BiConsumer<Slice, List<Bounds>> added) {
      slices(to, columns, added);
      return Optional.of(Set.of());
    }

    @Override
    public Optional<Backlog> backlog(String id, Snapshot upTo) {
      return Optional.empty();
    }

    @Override
    public int rowGroups(Slice slice) {
      return 0;
    }

    @Override
    public void read(Snapshot of, Slice slice, Part part, List<Field> fields, Consumer<Batch> to) {}

    @Override
    public void readByLibrary(Snapshot of, Slice slice, List<Field> fields, Consumer<Batch> to) {}

    @Override
    public void close() {}
  }
}
