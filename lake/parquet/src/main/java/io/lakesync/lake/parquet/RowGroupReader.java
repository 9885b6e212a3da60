package io.lakesync.lake.parquet;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.BatchLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.EncodingStats;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;

/** Reads one row group as batches, without its deleted rows. */
final class RowGroupReader {
  private final List<ColumnVectorReader> columns = new ArrayList<>();
  private final int[] positions;
  private final BitSet deleted = new BitSet();
  private final Map<ColumnPath, ColumnChunkMetaData> chunks = new HashMap<>();
  private int liveRows;

  RowGroupReader(
      RequestedColumnLayouts projection,
      BlockMetaData block,
      PageReadStore pages,
      LongPredicate isDeleted)
      throws IOException {
    int rows = Math.toIntExact(block.getRowCount());
    for (int row = 0; row < rows; row++) {
      if (isDeleted.test(row)) {
        deleted.set(row);
      }
    }
    liveRows = rows - deleted.cardinality();
    positions = projection.positions();
    block.getColumns().forEach(chunk -> chunks.put(chunk.getPath(), chunk));
    for (Map.Entry<RequestedColumn, StoredColumnLayout> column : projection.layouts().entrySet()) {
      columns.add(column(column.getKey(), column.getValue(), pages));
    }
  }

  boolean hasRows() {
    return liveRows > 0;
  }

  Batch next() throws IOException {
    int rows = Math.min(liveRows, BatchLimits.BATCH_ROWS);
    for (ColumnVectorReader column : columns) {
      rows = column.rowsThatFit(rows, BatchLimits.BATCH_BYTES / columns.size());
    }
    List<Vector> vectors = new ArrayList<>();
    for (ColumnVectorReader column : columns) {
      vectors.add(column.take(rows));
    }
    liveRows -= rows;
    return new Batch(rows, Arrays.stream(positions).mapToObj(vectors::get).toList());
  }

  private ColumnVectorReader column(
      RequestedColumn requested, StoredColumnLayout layout, PageReadStore pages)
      throws IOException {
    Field field = requested.field();
    if (layout instanceof StoredColumnLayout.Absent
        || layout instanceof StoredColumnLayout.LevelsOnly) {
      return new ConstantColumnReader(
          field.type(),
          requested instanceof RequestedColumn.Constant constant ? constant.value() : null);
    }
    Map<StoredColumnLayout.Leaf, ColumnChunkCursor> cursors = new HashMap<>();
    for (StoredColumnLayout.Leaf leaf : layout.leaves()) {
      cursors.put(leaf, new ColumnChunkCursor(leaf.column(), pages.getPageReader(leaf.column())));
    }
    DeletedRowSkipper rows = new DeletedRowSkipper(deleted, List.copyOf(cursors.values()));
    if (layout instanceof StoredColumnLayout.Leaf leaf) {
      ColumnChunkCursor cursor = requireNonNull(cursors.get(leaf));
      return PrimitiveColumnReaders.of(
          leaf.decoder(), cursor, rows, isFullyDictionaryEncoded(leaf.column()));
    }
    return new NestedColumnReader(field.name(), layout, cursors, rows);
  }

  /**
   * Whether every page of the chunk uses the dictionary. A writer switches to plain pages when its
   * dictionary grows too large.
   */
  private boolean isFullyDictionaryEncoded(ColumnDescriptor column) {
    ColumnChunkMetaData chunk = requireNonNull(chunks.get(ColumnPath.get(column.getPath())));
    EncodingStats stats = chunk.getEncodingStats();
    return stats == null
        ? chunk.getEncodings().stream().allMatch(e -> e.usesDictionary() || e == Encoding.RLE)
        : !stats.hasNonDictionaryEncodedPages();
  }
}
