package io.lakesync.it.sources;

import io.lakesync.testing.KernelLog;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * A Parquet file of a {@link KernelTable}, and the rows that it should give.
 *
 * @param firstId the id of its first row; the others count up from there
 * @param deleted the positions of the rows that its deletion vector removes
 */
public record DataFile(String name, long bytes, long firstId, int rows, RoaringBitmap deleted) {

  /** Scattered, so that no two sets of rows are likely to have the same sum. */
  static long amountOf(long id) {
    return Math.floorMod(id * id * 0x9E3779B97F4A7C15L, 1_000_000_007L);
  }

  /** The same file, with a deletion vector that also removes every nth row. */
  public DataFile withoutEvery(int nth) {
    RoaringBitmap more = deleted.clone();
    IntStream.iterate(0, row -> row < rows, row -> row + nth).forEach(more::add);
    return new DataFile(name, bytes, firstId, rows, more);
  }

  /** The same file, with a deletion vector that also removes the rows at these positions. */
  public DataFile without(int... positions) {
    RoaringBitmap more = RoaringBitmap.or(deleted, RoaringBitmap.bitmapOf(positions));
    return new DataFile(name, bytes, firstId, rows, more);
  }

  LongStream ids() {
    return IntStream.range(0, rows).filter(r -> !deleted.contains(r)).mapToLong(r -> firstId + r);
  }

  KernelLog.Entry entry() {
    return new KernelLog.Entry(name, bytes, Map.of(), deleted);
  }
}
