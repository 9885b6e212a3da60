package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Vector;
import io.lakesync.lake.parquet.fetching.PrefetchedStream;
import io.lakesync.lake.parquet.pages.ColumnPageReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads some consecutive rows of one row group as batches, without the skipped ones. */
final class RowGroupReader {
  private final RowGroupReadPlan plan;
  private final BatchColumnLimit limit;
  private final List<ColumnVectorReader> columns = new ArrayList<>();
  private final int[] positions;
  private int nextLeaf;
  private int nextRow;

  RowGroupReader(RequestedColumnLayouts projection, RowGroupReadPlan plan) throws IOException {
    this.plan = plan;
    this.limit = BatchColumnLimit.of(projection.layouts().size(), plan.rows());
    this.positions = projection.positions();
    PrefetchedStream.startAll(plan.streams());
    for (Map.Entry<RequestedColumn, StoredColumnLayout> column : projection.layouts().entrySet()) {
      columns.add(column(column.getKey(), column.getValue()));
    }
  }

  boolean hasRows() {
    return nextRow < plan.rows();
  }

  Batch next() throws IOException {
    int first = plan.skipped().nextClearBit(nextRow);
    int stored = Math.min(plan.rows() - first, limit.rows());
    for (ColumnVectorReader column : columns) {
      column.skip(first - nextRow);
      stored = column.rowsThatFit(stored);
    }
    BatchRowSelection rows = BatchRowSelection.of(plan.skipped(), first, stored);
    List<Vector> vectors = columns.stream().map(column -> column.take(rows)).toList();
    nextRow = first + stored;
    return new Batch(rows.selected(), Arrays.stream(positions).mapToObj(vectors::get).toList());
  }

  private ColumnVectorReader column(RequestedColumn requested, StoredColumnLayout layout)
      throws IOException {
    Field field = requested.field();
    if (layout instanceof StoredColumnLayout.Absent
        || layout instanceof StoredColumnLayout.LevelsOnly) {
      nextLeaf += layout.leaves().size();
      return new ConstantColumnReader(
          field.type(),
          requested instanceof RequestedColumn.Constant constant ? constant.value() : null);
    }
    if (layout instanceof StoredColumnLayout.Leaf leaf) {
      return new PrimitiveColumnReader(nextPages(leaf), leaf.converter(), limit, plan.start());
    }
    Map<StoredColumnLayout.Leaf, ColumnChunkCursor> cursors = new HashMap<>();
    for (StoredColumnLayout.Leaf leaf : layout.leaves()) {
      cursors.put(leaf, new ColumnChunkCursor(nextPages(leaf), plan.start()));
    }
    return new NestedColumnReader(
        new NestedValueAssembler(field.name(), layout, cursors), plan.skipped(), limit);
  }

  private ColumnPageReader nextPages(StoredColumnLayout.Leaf leaf) throws IOException {
    int index = nextLeaf++;
    return new ColumnPageReader(leaf.column(), plan.chunks().get(index), plan.streams().get(index));
  }
}
