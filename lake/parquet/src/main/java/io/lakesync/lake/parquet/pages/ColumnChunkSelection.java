package io.lakesync.lake.parquet.pages;

import io.lakesync.lake.parquet.fetching.ByteRange;
import io.lakesync.lake.parquet.fetching.PrefetchPlanner;
import io.lakesync.lake.parquet.fetching.PrefetchedStream;
import io.lakesync.lake.parquet.fetching.RangeRequestFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.column.ColumnDescriptor;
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

  private static final ByteRange NO_INDEX = new ByteRange(0, 0);

  /** The whole chunk, in a file whose footer names this writer. */
  public static ColumnChunkSelection whole(
      ColumnDescriptor column, ColumnChunkMetaData chunk, @Nullable String writer) {
    boolean sharesPrefixes =
        chunk.getEncodings().contains(Encoding.DELTA_BYTE_ARRAY)
            && CorruptDeltaByteArrays.requiresSequentialReads(writer, Encoding.DELTA_BYTE_ARRAY);
    // Arrow's Rust and Go writers, among others, have split a row's list between two pages even in
    // files with an offset index, which the specification forbids.
    boolean maySplitRows =
        column.getMaxRepetitionLevel() > 0
            && (writer == null || !writer.startsWith("parquet-mr version"));
    return new ColumnChunkSelection(
        chunk, !sharesPrefixes && !maySplitRows, List.of(rangeOf(chunk)), false, 0);
  }

  /** Where the footer says that a chunk is. */
  public static ByteRange rangeOf(ColumnChunkMetaData chunk) {
    return new ByteRange(chunk.getStartingPos(), chunk.getStartingPos() + chunk.getTotalSize());
  }

  /**
   * Narrows whole chunks to their dictionaries and the pages with the rows {@code [from, to)}. A
   * chunk stays whole unless it has an offset index that can be trusted.
   */
  public static List<ColumnChunkSelection> narrow(
      RangeRequestFile file, List<ColumnChunkSelection> chunks, long from, long to)
      throws IOException {
    List<ByteRange> indexes = chunks.stream().map(whole -> whole.offsetIndex(file)).toList();
    List<PrefetchedStream> streams = PrefetchPlanner.fetch(file, indexes);
    List<ColumnChunkSelection> narrowed = new ArrayList<>();
    for (int i = 0; i < chunks.size(); i++) {
      ColumnChunkSelection whole = chunks.get(i);
      List<PageLocation> pages = parse(streams.get(i).readNBytes((int) indexes.get(i).length()));
      narrowed.add(whole.isDescribedBy(pages) ? whole.narrow(pages, from, to) : whole);
    }
    return narrowed;
  }

  private ColumnChunkSelection narrow(List<PageLocation> pages, long from, long to) {
    ByteRange whole = ranges.get(0);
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
  private ByteRange offsetIndex(RangeRequestFile file) {
    IndexReference index = chunk.getOffsetIndexReference();
    if (index == null || !skipsPages || index.getOffset() < 0 || index.getLength() < 0) {
      return NO_INDEX;
    }
    long end = index.getOffset() + index.getLength();
    return end > file.length() ? NO_INDEX : new ByteRange(index.getOffset(), end);
  }

  /** No pages if the bytes are not an offset index, since the rows can be read without one. */
  private static List<PageLocation> parse(byte[] index) {
    try {
      return index.length == 0
          ? List.of()
          : Util.readOffsetIndex(new ByteArrayInputStream(index)).getPage_locations();
    } catch (IOException e) {
      return List.of();
    }
  }

  /** Tools that copy column chunks between files have left stale indexes behind. */
  private boolean isDescribedBy(List<PageLocation> pages) {
    ByteRange whole = ranges.get(0);
    if (pages.isEmpty()
        || pages.get(0).getOffset() < whole.start()
        || pages.get(0).getFirst_row_index() != 0) {
      return false;
    }
    for (int i = 1; i < pages.size(); i++) {
      PageLocation before = pages.get(i - 1);
      if (pages.get(i).getOffset() != endOf(before)
          || pages.get(i).getFirst_row_index() <= before.getFirst_row_index()) {
        return false;
      }
    }
    return endOf(pages.get(pages.size() - 1)) == whole.end();
  }

  private static long endOf(PageLocation page) {
    return page.getOffset() + page.getCompressed_page_size();
  }
}
