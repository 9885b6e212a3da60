package io.lakesync.executor.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortingRowSpoolTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(longs = {10_000, 400})
  void manyRunsMergeInOrderWithNullsAsTheirDefaultAndTiesAsTheyCame(long runBytes)
      throws IOException {
    Random random = new Random(1);
    List<List<Object>> rows = new ArrayList<>();
    List<PinotColumn> columns = List.of(column(PinotType.INT), column(PinotType.INT));
    try (SortingRowSpool spool =
        new SortingRowSpool(folder, columns, SortingRowSpool.byColumn(0, 7), runBytes)) {
      Object[] reused = new Object[2];
      for (int id = 0; id < 2000; id++) {
        reused[0] = random.nextInt(10) == 0 ? null : random.nextInt(-20, 20);
        reused[1] = id;
        rows.add(Arrays.asList(reused.clone()));
        spool.add(reused);
      }
      spool.finish();
      rows.sort(Comparator.comparingInt(row -> row.get(0) == null ? 7 : (int) row.get(0)));

      assertThat(folder.toFile().list()).hasSizeBetween(5, SortingRowSpool.MAX_OPEN_RUNS);
      assertThat(read(spool)).isEqualTo(rows);
      assertThat(read(spool)).as("the second pass").isEqualTo(rows);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void bytesSortWithoutASign() {
    Object[] low = {new byte[] {0x7F}};
    Object[] high = {new byte[] {(byte) 0x80}};

    assertThat(SortingRowSpool.byColumn(0, new byte[0]).compare(low, high)).isNegative();
  }

  private static List<List<Object>> read(SortingRowSpool spool) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (SortingRowSpool.Pass pass = spool.new Pass()) {
      while (pass.hasNext()) {
        pass.next(row -> rows.add(Arrays.asList(row.clone())));
      }
    }
    return rows;
  }

  private static PinotColumn column(PinotType type) {
    return new PinotColumn("c", type, false, 0, "", "", PinotColumn.Overflow.TRIM_LENGTH, false);
  }
}
