package io.lakesync.executor.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.pinot.state.LoadProgressNodes.Counts;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class LoadProgressReporterTest {
  private final List<Counts> reports = new CopyOnWriteArrayList<>();

  @Test
  void rowsThatAreReadAgainCountOnce() {
    try (LoadProgressReporter load = new LoadProgressReporter(reports::add)) {
      read(load, "a", Part.WHOLE, 2);
      read(load, "a", Part.WHOLE, 5);
      read(load, "a", Part.WHOLE, 5);
    }

    assertThat(reports).last().isEqualTo(new Counts(5, 0));
  }

  @Test
  void eachPartOfEachFileCounts() {
    try (LoadProgressReporter load = new LoadProgressReporter(reports::add)) {
      read(load, "a", Part.ofRows(0, 2), 1);
      read(load, "a", Part.ofRows(1, 2), 2);
      read(load, "b", Part.ofRows(1, 2), 4);
    }

    assertThat(reports).last().isEqualTo(new Counts(7, 0));
  }

  private static void read(LoadProgressReporter load, String file, Part part, int rows) {
    LakeTable table = load.counting(new OneRowPerBatchTable(rows, row -> {}));
    table.read(table.latest(), new Slice(file, "", 1, true, ""), part, List.of(), batch -> {});
  }
}
