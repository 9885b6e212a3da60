package io.lakesync.core.segment;

import io.lakesync.core.segment.SpooledRowEntryNumbers.BlockReader;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/** A column as its values and its rows' ids, from which its indexes are written. */
public final class WritableEncodedColumn {
  private final ValuesWithEntryIds<?> ranked;
  private final SpooledRowEntryNumbers.Blocks rows;
  private final ColumnScan scan;

  /** Takes the id of one row after another. */
  public interface IdSink {
    void accept(int id) throws Exception;
  }

  WritableEncodedColumn(
      ValuesWithEntryIds<?> ranked, SpooledRowEntryNumbers.Blocks rows, ColumnScan scan) {
    this.ranked = ranked;
    this.rows = rows;
    this.scan = scan;
  }

  /** A {@link SortedDictionary}, unless the column was known to need none. */
  public ColumnValuesById values() {
    return ranked.values();
  }

  public ColumnCountsAndLengths summary() {
    return scan.summary();
  }

  public boolean hasNulls() {
    return scan.hasNulls();
  }

  List<Object> bounds() {
    return scan.bounds();
  }

  /** The least and the greatest value of the rows that are not null, if there are any. */
  public List<Object> extremes() {
    return scan.extremes();
  }

  /** Hands over each row's id, for a column of single values. */
  public void forEachId(IdSink sink) throws Exception {
    IntArrayList ids = new IntArrayList();
    for (BlockReader blocks = readIds(); blocks.next(ids); ) {
      for (int i = 0; i < ids.size(); i++) {
        sink.accept(ids.getInt(i));
      }
    }
  }

  /** Hands over each row's ids, for a multi-value column. */
  public void forEachList(Consumer<int[]> sink) {
    IntArrayList codes = new IntArrayList();
    for (BlockReader blocks = rows.read(); blocks.next(codes); ) {
      for (int at = 0; at < codes.size(); at += 1 + codes.getInt(at)) {
        int[] list = Arrays.copyOfRange(codes.elements(), at + 1, at + 1 + codes.getInt(at));
        ranked.toIds(list, list.length);
        sink.accept(list);
      }
    }
  }

  /** Writes the forward index of a column of single values that has a dictionary. */
  public Path writeIds(Path file) throws IOException {
    return BufferedFileOutput.toFile(
        file,
        (long) Integer.BYTES * summary().rows(),
        summary().sorted() ? this::writeRanges : this::writePacked);
  }

  /** Writes the range index of a column of single values that has a dictionary. */
  public Path writeRangeIndex(Path file) throws IOException {
    return BufferedFileOutput.toFile(
        file,
        (long) Integer.BYTES * summary().rows(),
        out -> new BitSlicedRangeIndexWriter(summary(), out).write(this::readIds));
  }

  /** Writes the bitmap of the rows that are null. */
  public Path writeNulls(Path file) throws IOException {
    RoaringBitmap bitmap = BitSetUtil.bitmapOf(scan.nulls());
    bitmap.runOptimize();
    ByteBuffer bytes = ByteBuffer.allocate(bitmap.serializedSizeInBytes());
    bitmap.serialize(bytes);
    return Files.write(file, bytes.array());
  }

  private BlockReader readIds() {
    BlockReader codes = rows.read();
    return block -> {
      boolean more = codes.next(block);
      ranked.toIds(block.elements(), more ? block.size() : 0);
      return more;
    };
  }

  /** A sorted column stores each id's first and last row. */
  private void writeRanges(BufferedFileOutput out) {
    out.putInt(0);
    int row = 0;
    int id = 0;
    IntArrayList ids = new IntArrayList();
    for (BlockReader blocks = readIds(); blocks.next(ids); ) {
      for (int i = 0; i < ids.size(); i++, row++) {
        if (ids.getInt(i) != id) {
          out.putInt(row - 1);
          out.putInt(row);
          id++;
        }
      }
    }
    out.putInt(row - 1);
  }

  private void writePacked(BufferedFileOutput out) {
    BitPacker packer = new BitPacker(out, summary().bitsPerId());
    IntArrayList ids = new IntArrayList();
    for (BlockReader blocks = readIds(); blocks.next(ids); ) {
      packer.pack(ids.elements(), ids.size());
    }
    packer.finish();
  }
}
