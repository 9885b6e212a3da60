package io.lakesync.lake.parquet;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.parquet.fetching.PrefetchPlanner;
import io.lakesync.lake.parquet.fetching.PrefetchedStream;
import io.lakesync.lake.parquet.fetching.RangeRequestFile;
import io.lakesync.lake.parquet.pages.ColumnChunkSelection;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/**
 * What to read of one row group. Its first and last row are not skipped.
 *
 * @param start the row of the row group at which to start
 * @param skipped numbered from {@code start}
 * @param chunks one for each of {@link RequestedColumnLayouts#leaves}, as are the {@code streams}
 */
record RowGroupReadPlan(
    long start,
    int rows,
    BitSet skipped,
    List<ColumnChunkSelection> chunks,
    List<PrefetchedStream> streams) {

  /**
   * Plans the row groups that have rows to read. Remove each plan from the queue when it is used,
   * which frees the bytes that were fetched for it.
   *
   * @param skipped numbered from the start of the range
   */
  static Queue<RowGroupReadPlan> ofRange(
      RangeRequestFile file,
      ParquetMetadata footer,
      List<ColumnDescriptor> leaves,
      RowRange range,
      BitSet skipped,
      long windowBytes)
      throws IOException {
    PrefetchPlanner requests = new PrefetchPlanner(file, windowBytes);
    Queue<RowGroupReadPlan> plans = new ArrayDeque<>();
    long end = 0;
    for (BlockMetaData group : footer.getBlocks()) {
      long groupStart = end;
      end += group.getRowCount();
      long from = Math.max(groupStart, range.start());
      int count = Math.toIntExact(Math.max(0, Math.min(end, range.end()) - from));
      BitSet inGroup = slice(skipped, from - range.start(), count);
      int first = inGroup.nextClearBit(0);
      if (first < count) {
        int rows = inGroup.previousClearBit(count - 1) + 1 - first;
        long start = from - groupStart + first;
        List<ColumnChunkSelection> chunks = wholeChunks(footer, group, leaves);
        // A few rows less are not worth the request for the offset indexes.
        if (rows < group.getRowCount() - group.getRowCount() / 8) {
          chunks = ColumnChunkSelection.narrow(file, chunks, start, start + rows);
        }
        List<PrefetchedStream> streams =
            requests.addRowGroup(chunks.stream().map(ColumnChunkSelection::ranges).toList());
        plans.add(new RowGroupReadPlan(start, rows, slice(inGroup, first, rows), chunks, streams));
      }
    }
    requests.finish();
    return plans;
  }

  private static BitSet slice(BitSet bits, long from, int count) {
    return from >= bits.length()
        ? new BitSet()
        : bits.get((int) from, (int) Math.min(bits.length(), from + count));
  }

  private static List<ColumnChunkSelection> wholeChunks(
      ParquetMetadata footer, BlockMetaData group, List<ColumnDescriptor> leaves) {
    Map<ColumnPath, ColumnChunkMetaData> chunks = new HashMap<>();
    group.getColumns().forEach(chunk -> chunks.put(chunk.getPath(), chunk));
    String writer = footer.getFileMetaData().getCreatedBy();
    return leaves.stream()
        .map(
            leaf -> {
              ColumnChunkMetaData chunk = chunks.get(ColumnPath.get(leaf.getPath()));
              return ColumnChunkSelection.whole(
                  leaf, requireNonNull(chunk, "a column is gone"), writer);
            })
        .toList();
  }
}
