package io.lakesync.core.segment;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.IntConsumer;
import org.roaringbitmap.RoaringBitmap;

/**
 * Joins the JSON indexes of consecutive ranges of a column's rows into the index of all, off the
 * heap. Pinot flattens each row into records. Its index has a header, a dictionary of the records'
 * keys and values, for each of those a bitmap of the records that have it, and each record's row.
 */
public final class JsonIndexMerger {
  private static final int VERSION = 2;
  private static final int HEADER_BYTES = 32;

  private final ScratchMemory scratch;
  private final List<Piece> pieces = new ArrayList<>();
  private int rows;
  private int records;

  private record Piece(
      SortedDictionary terms,
      ByteBuffer bitmaps,
      IntBuffer recordRows,
      int firstRow,
      int firstRecord) {
    /** Adds the records that have a term, numbered among those of all pieces. */
    void addRecords(int term, RoaringBitmap all) {
      RoaringBitmap own = new RoaringBitmap();
      int start = bitmaps.getInt(term * Integer.BYTES);
      try {
        own.deserialize(bitmaps.slice(start, bitmaps.limit() - start));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      own.forEach((IntConsumer) record -> all.add(firstRecord + record));
    }
  }

  public JsonIndexMerger(ScratchMemory scratch) {
    this.scratch = scratch;
  }

  /** Takes the index of the next rows, and deletes its file. */
  public void add(Path file, int rowsInFile) throws IOException {
    ByteBuffer index = scratch.take(file);
    if (index.getInt() != VERSION) {
      throw new IllegalStateException(
          "Pinot wrote version " + index.getInt(0) + " of a JSON index");
    }
    int longest = index.getInt();
    int termBytes = (int) index.getLong();
    int bitmapBytes = (int) index.getLong();
    IntBuffer recordRows =
        index
            .slice(HEADER_BYTES + termBytes + bitmapBytes, (int) index.getLong())
            .order(ByteOrder.LITTLE_ENDIAN)
            .asIntBuffer();
    pieces.add(
        new Piece(
            VarLengthDictionary.viewOfStrings(index.slice(HEADER_BYTES, termBytes), longest),
            index.slice(HEADER_BYTES + termBytes, bitmapBytes),
            recordRows,
            rows,
            records));
    rows += rowsInFile;
    SegmentLimits.checkRows((long) records + recordRows.capacity());
    records += recordRows.capacity();
  }

  /** Writes the whole index, of which there must be a piece. */
  public Path writeTo(Path file) throws IOException {
    DictionaryUnion union = DictionaryUnion.of(pieces.stream().map(Piece::terms).toList(), scratch);
    VarLengthDictionary terms = (VarLengthDictionary) union.dictionary();
    IntBuffer offsets = scratch.mappedInts(terms.size() + 1);
    ByteBuffer bitmaps =
        scratch.take(
            BufferedFileOutput.toFile(
                file, BufferedFileOutput.BLOCK, out -> putBitmaps(union, offsets, out)));
    return BufferedFileOutput.toFile(
        file, BufferedFileOutput.BLOCK, out -> putIndex(terms, offsets, bitmaps, out));
  }

  /** Writes each term's bitmap, and notes where it will start in the index's part for bitmaps. */
  private void putBitmaps(DictionaryUnion union, IntBuffer offsets, BufferedFileOutput out) {
    int[] next = new int[pieces.size()];
    List<IntBuffer> places = union.places();
    IntHeapPriorityQueue least =
        new IntHeapPriorityQueue(
            (a, b) -> {
              int order = Integer.compare(places.get(a).get(next[a]), places.get(b).get(next[b]));
              return order == 0 ? Integer.compare(a, b) : order;
            });
    for (int piece = 0; piece < pieces.size(); piece++) {
      if (places.get(piece).capacity() > 0) {
        least.enqueue(piece);
      }
    }
    long first = (long) offsets.capacity() * Integer.BYTES;
    offsets.put(0, SegmentLimits.checkedBufferSize(first));
    for (int term = 0; !least.isEmpty(); term++) {
      RoaringBitmap all = new RoaringBitmap();
      while (!least.isEmpty() && places.get(least.firstInt()).get(next[least.firstInt()]) == term) {
        int piece = least.firstInt();
        pieces.get(piece).addRecords(next[piece]++, all);
        if (next[piece] == places.get(piece).capacity()) {
          least.dequeueInt();
        } else {
          least.changed();
        }
      }
      all.runOptimize();
      ByteBuffer bytes = ByteBuffer.allocate(all.serializedSizeInBytes());
      all.serialize(bytes);
      out.put(bytes.array(), 0, bytes.capacity());
      offsets.put(term + 1, SegmentLimits.checkedBufferSize(first + out.position()));
    }
  }

  private void putIndex(
      VarLengthDictionary terms, IntBuffer offsets, ByteBuffer bitmaps, BufferedFileOutput out) {
    out.putInt(VERSION);
    out.putInt(terms.longest());
    out.putLong(terms.storedBytes());
    out.putLong(offsets.get(terms.size()));
    out.putLong((long) records * Integer.BYTES);
    terms.putTo(out);
    for (int term = 0; term <= terms.size(); term++) {
      out.putInt(offsets.get(term));
    }
    out.put(bitmaps);
    for (Piece piece : pieces) {
      for (int record = 0; record < piece.recordRows().capacity(); record++) {
        out.putInt(Integer.reverseBytes(piece.firstRow() + piece.recordRows().get(record)));
      }
    }
  }
}
