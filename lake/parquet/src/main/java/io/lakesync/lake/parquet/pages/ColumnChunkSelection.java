package io.lakesync.lake.parquet.pages;

import io.lakesync.lake.parquet.fetching.ByteRange;
import io.lakesync.lake.parquet.fetching.PrefetchPlanner;
import io.lakesync.lake.parquet.fetching.PrefetchedStream;
import io.lakesync.lake.parquet.fetching.RangeRequestFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.hadoop.metadata.IndexReference;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a column chunk that are needed for some of its rows.
 *
 * @param skipsPages whether a page can be decoded without the one before it
 * @param indexed whether the offset index chose the pages. If not, the ranges are the whole chunk
 * @param firstRow the row of the row group with which the first data page starts
 */
public record ColumnChunkSelection(
    ColumnChunkMetaData chunk,
    boolean skipsPages,
    List<ByteRange> ranges,
    boolean indexed,
    long firstRow) {

  /** The whole chunk, in a file whose footer names this writer. */
  public static ColumnChunkSelection whole(ColumnChunkMetaData chunk, @Nullable String writer) {
    boolean sequential =
        chunk.getEncodings().contains(Encoding.DELTA_BYTE_ARRAY)
            && CorruptDeltaByteArrays.requiresSequentialReads(writer, Encoding.DELTA_BYTE_ARRAY);
    long start = chunk.getStartingPos();
    return new ColumnChunkSelection(
        chunk, !sequential, List.of(new ByteRange(start, start + chunk.getTotalSize())), false, 0);
  }

  /**
   * Narrows whole chunks to their dictionaries and the pages with the rows {@code [from, to)}. A
   * chunk without an offset index stays whole.
   */
  public static List<ColumnChunkSelection> narrow(
      RangeRequestFile file, List<ColumnChunkSelection> chunks, long from, long to)
      throws IOException {
    List<ByteRange> indexes = chunks.stream().map(ColumnChunkSelection::offsetIndex).toList();
    List<PrefetchedStream> streams = PrefetchPlanner.fetch(file, indexes);
    List<ColumnChunkSelection> narrowed = new ArrayList<>();
    for (ColumnChunkSelection whole : chunks) {
      PrefetchedStream in = streams.get(narrowed.size());
      narrowed.add(
          in.hasRemaining()
              ? whole.narrow(Util.readOffsetIndex(in).getPage_locations(), from, to)
              : whole);
    }
    return narrowed;
  }

  private ColumnChunkSelection narrow(List<PageLocation> pages, long from, long to) {
    ByteRange whole = ranges.get(0);
    if (pages.isEmpty()
        || pages.get(0).getOffset() < whole.start()
        || endOf(pages.get(pages.size() - 1)) != whole.end()) {
      // Tools that copy column chunks between files have left stale indexes behind.
      return this;
    }
    PageLocation first = pages.get(0);
    PageLocation last = first;
    for (PageLocation page : pages) {
      first = page.getFirst_row_index() <= from ? page : first;
      last = page.getFirst_row_index() < to ? page : last;
    }
    long endOfDictionary = pages.get(0).getOffset();
    List<ByteRange> needed =
        first.getOffset() == endOfDictionary
            ? List.of(new ByteRange(whole.start(), endOf(last)))
            : List.of(
                new ByteRange(whole.start(), endOfDictionary),
                new ByteRange(first.getOffset(), endOf(last)));
    return new ColumnChunkSelection(chunk, skipsPages, needed, true, first.getFirst_row_index());
  }

  /** Where the offset index is. Empty if there is none that could be used. */
  private ByteRange offsetIndex() {
    IndexReference index = chunk.getOffsetIndexReference();
    return index == null || !skipsPages
        ? new ByteRange(0, 0)
        : new ByteRange(index.getOffset(), index.getOffset() + index.getLength());
  }

  private static long endOf(PageLocation page) {
    return page.getOffset() + page.getCompressed_page_size();
  }
}
