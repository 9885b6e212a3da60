package io.lakesync.core.segment;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/** A column as its sorted dictionary and its rows' ids, from which its indexes are written. */
public final class EncodedColumn {
  private final SortedDictionary dictionary;
  private final int[] ids;
  private final SpooledRowEntryNumbers.Pass rows;
  private final ColumnScan scan;

  EncodedColumn(
      DictionaryBuilder.Ranked ranked, SpooledRowEntryNumbers codes, int @Nullable [] rowOrder) {
    this.dictionary = ranked.dictionary();
    this.ids = ranked.ids();
    this.rows = rowOrder == null ? codes.inTurn() : codes.inOrder(rowOrder);
    this.scan = new ColumnScan(ranked, codes, rows);
  }

  public SortedDictionary dictionary() {
    return dictionary;
  }

  public ColumnCountsAndLengths summary() {
    return scan.summary();
  }

  public boolean hasNulls() {
    return !scan.nulls().isEmpty();
  }

  /** The least and the greatest value of the rows that are not null, if there are any. */
  public List<Object> extremes() {
    return scan.extremes();
  }

  /** Hands over each row's id, for a column of single values. */
  public void forEachId(IntConsumer sink) {
    rows.run(
        (codes, count) -> {
          for (int i = 0; i < count; i++) {
            sink.accept(ids[codes[i]]);
          }
        });
  }

  /** Hands over each row's ids, for a multi-value column. */
  public void forEachList(Consumer<int[]> sink) {
    rows.run(
        (codes, count) -> {
          for (int at = 0; at < count; at += 1 + codes[at]) {
            int first = at + 1;
            int[] list = new int[codes[at]];
            Arrays.setAll(list, i -> ids[codes[first + i]]);
            sink.accept(list);
          }
        });
  }

  /** Writes the forward index of a column of single values that has a dictionary. */
  public Path writeIds(Path file) throws IOException {
    ColumnCountsAndLengths summary = summary();
    return BufferedFileOutput.toFile(
        file,
        (long) Integer.BYTES * summary.rows(),
        summary.sorted() ? this::writeRanges : this::writePacked);
  }

  /** Writes the bitmap of the rows that are null. */
  public Path writeNulls(Path file) throws IOException {
    RoaringBitmap bitmap = BitSetUtil.bitmapOf(scan.nulls());
    bitmap.runOptimize();
    ByteBuffer bytes = ByteBuffer.allocate(bitmap.serializedSizeInBytes());
    bitmap.serialize(bytes);
    return Files.write(file, bytes.array());
  }

  /** A sorted column stores each id's first and last row. */
  private void writeRanges(BufferedFileOutput out) {
    int[] counts = new int[dictionary.size()];
    rows.run(
        (codes, count) -> {
          for (int i = 0; i < count; i++) {
            counts[ids[codes[i]]]++;
          }
        });
    int row = 0;
    for (int count : counts) {
      out.putInt(row);
      row += count;
      out.putInt(row - 1);
    }
  }

  private void writePacked(BufferedFileOutput out) {
    BitPacker packer = new BitPacker(out, summary().bitsPerId());
    rows.run((codes, count) -> packer.pack(ids, codes, count));
    packer.finish();
  }
}
