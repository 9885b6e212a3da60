package io.lakesync.executor.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StalledReadReporterTest {
  private final AtomicLong seconds = new AtomicLong();
  private final List<Optional<Instant>> reports = new CopyOnWriteArrayList<>();

  @AutoClose
  private final StalledReadReporter watchdog =
      new StalledReadReporter(() -> Instant.ofEpochSecond(seconds.get()), reports::add);

  @Test
  void aLongReadThatKeepsGivingRowsIsNotSilent() {
    read(0, 15, 15, 15);

    assertThat(reports).isEmpty();
  }

  @Test
  void aLargeFileHasLongerForItsFirstRows() {
    read(100 << 20, 115);

    assertThat(reports).isEmpty();
  }

  @Test
  void silenceIsReportedFromTheLastRowsAndWithdrawnWithTheNext() {
    read(0, 5, 16, 1);

    assertThat(reports).containsExactly(Optional.of(Instant.ofEpochSecond(5)), Optional.empty());
  }

  @Test
  void aSourceThatDoesNotOpenIsSilentUntilTheTaskEnds() {
    watchdog.watch(
        () -> {
          pass(16);
          return new SlowTable();
        });
    watchdog.close();

    assertThat(reports).containsExactly(Optional.of(Instant.EPOCH), Optional.empty());
  }

  private void read(long bytes, int... pauses) {
    LakeTable table = watchdog.watch(() -> new SlowTable(pauses));
    Slice slice = new Slice("file", "", bytes, false, "");
    table.read(table.latest(), slice, Part.WHOLE, List.of(), batch -> {});
  }

  private void pass(int time) {
    seconds.addAndGet(time);
    watchdog.check();
  }

  /** A table whose read gives a batch after each pause, in seconds. */
  private final class SlowTable implements LakeTable {
    private final int[] pauses;

    SlowTable(int... pauses) {
      this.pauses = pauses;
    }

    @Override
    public void read(Snapshot of, Slice slice, Part part, List<Field> fields, Consumer<Batch> to) {
      for (int pause : pauses) {
        pass(pause);
        to.accept(new Batch(1, List.of()));
      }
    }

    @Override
    public Snapshot latest() {
      return at("0");
    }

    @Override
    public Snapshot at(String id) {
      return new Snapshot("table", id, "", List.of(), "");
    }

    @Override
    public void slices(Snapshot of, List<Field> columns, BiConsumer<Slice, List<Bounds>> to) {}

    @Override
    public Optional<Backlog> backlog(String id, Snapshot upTo) {
      return Optional.empty();
    }

    @Override
    public int rowGroups(Slice slice) {
      return 1;
    }

    @Override
    public void readByLibrary(Snapshot of, Slice slice, List<Field> fields, Consumer<Batch> to) {}

    @Override
    public void close() {}
  }
}
