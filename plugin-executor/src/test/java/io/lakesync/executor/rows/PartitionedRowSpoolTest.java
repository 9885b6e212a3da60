package io.lakesync.executor.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitionedRowSpoolTest {
  private static final Type INTS = Type.list(Type.of(Kind.INT));
  private static final List<StoredValueConverter> COLUMNS =
      List.of(
          PlainColumn.of(PinotType.LONG, Type.of(Kind.LONG), 0L),
          PlainColumn.of(PinotType.DOUBLE, Type.of(Kind.DOUBLE), 0.0),
          PlainColumn.of(PinotType.STRING, Type.of(Kind.STRING), ""),
          PlainColumn.of(PinotType.STRING, Type.of(Kind.STRING), ""),
          PlainColumn.of(PinotType.INT, INTS, 0),
          PlainColumn.of(PinotType.JSON, INTS, ""));

  @TempDir Path folder;

  @Test
  void eachPartitionGetsItsBatchesBackInOrderWhateverTheirEncoding() throws IOException {
    BitSet second = BitSet.valueOf(new long[] {2});
    Vector words = new Vector.Bytes("abcdef".getBytes(UTF_8), new int[] {0, 1, 1, 3, 6}, second);
    Vector lists = new Vector.Boxed(new Object[] {List.of(1, 2), List.of(), List.of(3)});
    Batch batch =
        new Batch(
            3,
            List.of(
                new Vector.Longs(new long[] {-1, 0, 7, 99}, second),
                new Vector.Doubles(new double[] {-0.0, 0, Double.NaN}, second),
                words,
                new Vector.Coded(new int[] {3, -1, 3}, words),
                lists,
                new Vector.Coded(new int[] {2, 0, -1}, lists)));
    NumberedBatch all = new NumberedBatch(0, batch, new long[] {4, 5, 6});

    try (PartitionedRowSpool spool = new PartitionedRowSpool(folder.resolve("rows"), COLUMNS)) {
      spool.add(all, 5);
      spool.add(all.select(new int[] {1}), 0);
      spool.add(new NumberedBatch(1, batch, all.rowNumbers()).select(new int[] {2}), 5);

      assertThat(rows(spool, 5))
          .containsExactly(
              "0/4 [-1, -0.0, a, def, [1, 2], [3]]",
              "0/5 [null, null, null, null, null, [1,2]]",
              "0/6 [7, NaN, bc, def, [3], null]",
              "1/6 [7, NaN, bc, def, [3], null]");
      assertThat(rows(spool, 0)).containsExactly("0/5 [null, null, null, null, null, [1,2]]");
      assertThat(rows(spool, 1)).isEmpty();
    }
  }

  /** Each row's slice, number and stored values. */
  private static List<String> rows(PartitionedRowSpool spool, int partition) throws IOException {
    List<String> rows = new ArrayList<>();
    spool.forEach(
        partition,
        read -> {
          for (int row = 0; row < read.batch().rows(); row++) {
            @Nullable Object[] values = new Object[COLUMNS.size()];
            for (int i = 0; i < values.length; i++) {
              StoredValueConverter column = spool.converters().get(i);
              Vector vector = read.batch().columns().get(i);
              values[i] = column.apply(vector.get(row, column.source().type()));
            }
            rows.add(
                read.slice() + "/" + read.rowNumbers()[row] + " " + Arrays.deepToString(values));
          }
        });
    return rows;
  }
}
