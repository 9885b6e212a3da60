package io.lakesync.executor.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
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
          return slowTable();
        });
    watchdog.close();

    assertThat(reports).containsExactly(Optional.of(Instant.EPOCH), Optional.empty());
  }

  private void read(long bytes, int... pauses) {
    LakeTable table = watchdog.watch(() -> slowTable(pauses));
    Slice slice = new Slice("file", "", bytes, false, "");
    table.read(table.latest(), slice, Part.WHOLE, List.of(), batch -> {});
  }

  private void pass(int time) {
    seconds.addAndGet(time);
    watchdog.check();
  }

  /** A table whose read gives a batch after each pause, in seconds. */
  private LakeTable slowTable(int... pauses) {
    return new OneRowPerBatchTable(pauses.length, row -> pass(pauses[row]));
  }
}
