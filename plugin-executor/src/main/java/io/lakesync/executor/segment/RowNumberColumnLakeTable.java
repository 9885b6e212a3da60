package io.lakesync.executor.segment;

import io.lakesync.core.ForwardingLakeTable;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A source with one more column, which counts the rows of each read from 0. Put under a filter, it
 * shows which rows that has kept.
 */
public final class RowNumberColumnLakeTable extends ForwardingLakeTable {
  /** No source has a column with this id. */
  static final Field ROW_NUMBER = new Field("row number", "\0row", Type.of(Type.Kind.LONG), true);

  public RowNumberColumnLakeTable(LakeTable source) {
    super(source);
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    int position = columns.indexOf(ROW_NUMBER);
    if (position < 0) {
      super.read(snapshot, slice, part, columns, sink);
      return;
    }
    List<Field> stored = new ArrayList<>(columns);
    stored.remove(position);
    AtomicLong rowsRead = new AtomicLong();
    super.read(
        snapshot,
        slice,
        part,
        stored,
        batch -> {
          long first = rowsRead.getAndAdd(batch.rows());
          long[] numbers = new long[batch.rows()];
          Arrays.setAll(numbers, row -> first + row);
          List<Vector> vectors = new ArrayList<>(batch.columns());
          vectors.add(position, new Vector.Longs(numbers, new BitSet()));
          sink.accept(new Batch(batch.rows(), vectors));
        });
  }
}
