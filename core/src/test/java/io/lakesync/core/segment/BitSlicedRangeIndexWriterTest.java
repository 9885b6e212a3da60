package io.lakesync.core.segment;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RangeBitmap;

/** The Roaring library, with which Pinot reads the index, finds the rows that a scan finds. */
class BitSlicedRangeIndexWriterTest {
  private final Random random = new Random(1);

  @TempDir Path folder;

  @Test
  void scatteredIdsInAnyNumberOfBands() throws IOException {
    for (int rows : List.of(2, 63, 65_536, 65_537, 150_000)) {
      for (int cardinality : List.of(2, 300, 1 << 17)) {
        check(rows, cardinality, row -> random.nextInt(cardinality));
      }
    }
  }

  @Test
  void clusteredIdsWithFullAndEmptySlices() throws IOException {
    check(200_000, 4, row -> 3 - row / 65_536);
    check(200_000, 256, row -> row % 70_001 == 0 ? 0 : 255);
    check(200_000, 2000, row -> (200_000 - row) / 101);
    check(200_000, 2, row -> row % 25 == 0 ? 0 : 1);
  }

  private void check(int rows, int cardinality, IntUnaryOperator idOfRow) throws IOException {
    int[] ids = IntStream.range(0, rows).map(idOfRow).toArray();
    ColumnCountsAndLengths summary =
        new ColumnCountsAndLengths(rows, rows, cardinality, false, 0, 0, 0);
    Path file = folder.resolve("range");
    Files.deleteIfExists(file);
    BufferedFileOutput.toFile(
        file, rows, out -> new BitSlicedRangeIndexWriter(summary, out).write(() -> blocksOf(ids)));

    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
    assertThat(bytes.getInt()).isEqualTo(2);
    assertThat(bytes.getLong()).isZero();
    RangeBitmap index = RangeBitmap.map(bytes.slice());
    for (int id : List.of(0, ids[rows / 2], cardinality - 1)) {
      assertThat(index.lte(id).toArray())
          .isEqualTo(IntStream.range(0, rows).filter(row -> ids[row] <= id).toArray());
      assertThat(index.between(id / 2, id).toArray())
          .isEqualTo(
              IntStream.range(0, rows)
                  .filter(row -> ids[row] >= id / 2 && ids[row] <= id)
                  .toArray());
    }
  }

  private static SpooledRowEntryNumbers.BlockReader blocksOf(int[] ids) {
    IntArrayList rest = IntArrayList.wrap(ids.clone());
    return block -> {
      block.clear();
      block.addElements(0, rest.elements(), 0, Math.min(rest.size(), 7000));
      rest.removeElements(0, block.size());
      return !block.isEmpty();
    };
  }
}
