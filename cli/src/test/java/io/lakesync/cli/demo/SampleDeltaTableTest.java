package io.lakesync.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.delta.DeltaFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleDeltaTableTest {
  @TempDir Path dir;

  @Test
  void eachChangeIsOneVersionOfADeltaTable() throws IOException {
    SampleDeltaTable orders = new SampleDeltaTable(dir);

    long created =
        orders.create(
            List.of(SampleOrder.placed(1, "A", "1.50"), SampleOrder.placed(2, "B", "2.25")));
    long inserted = orders.insert(List.of(SampleOrder.placed(3, "C", "3.75")));
    long updated = orders.setStatus(2, "shipped");
    long deleted = orders.delete(1);

    assertThat(List.of(created, inserted, updated, deleted)).containsExactly(0L, 1L, 2L, 3L);
    assertThat(rows()).containsExactlyInAnyOrder("2 B shipped 2.25", "3 C placed 3.75");
  }

  private List<String> rows() {
    List<String> rows = new ArrayList<>();
    try (LakeTable table = new DeltaFormat().open(new Location("file:" + dir, Map.of()))) {
      Snapshot snapshot = table.latest();
      table.slices(
          snapshot,
          slice ->
              table.read(
                  snapshot,
                  slice,
                  Part.WHOLE,
                  snapshot.columns(),
                  b -> collect(snapshot, b, rows)));
    }
    return rows;
  }

  private static void collect(Snapshot snapshot, Batch batch, List<String> rows) {
    for (int row = 0; row < batch.rows(); row++) {
      StringJoiner line = new StringJoiner(" ");
      for (int i = 0; i < batch.columns().size(); i++) {
        line.add(String.valueOf(batch.columns().get(i).get(row, snapshot.columns().get(i).type())));
      }
      rows.add(line.toString());
    }
  }
}
