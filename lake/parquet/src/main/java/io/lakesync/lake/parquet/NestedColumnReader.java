package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column of structs, lists, maps or variants. It assembles values ahead, to learn how many
 * fit in a batch. The value of a skipped row is not assembled, so it is never refused.
 */
final class NestedColumnReader implements ColumnVectorReader {
  private final NestedValueAssembler assembler;
  private final BitSet skipped;
  private final BatchColumnLimit limit;
  private final List<@Nullable Object> values = new ArrayList<>();
  private final long[] sizes;
  private long bufferedBytes;
  private int nextRow;

  /** The skipped rows are numbered from the assembler's next row. */
  NestedColumnReader(NestedValueAssembler assembler, BitSet skipped, BatchColumnLimit limit) {
    this.assembler = assembler;
    this.skipped = skipped;
    this.limit = limit;
    this.sizes = new long[limit.rows()];
  }

  @Override
  public void skip(int rows) throws IOException {
    int buffered = Math.min(rows, values.size());
    drop(buffered);
    assembler.skipRows(rows - buffered);
    nextRow += rows - buffered;
  }

  @Override
  public int rowsThatFit(int rows) throws IOException {
    while (values.size() < rows && (bufferedBytes < limit.bytes() || values.isEmpty())) {
      long size = 0;
      if (skipped.get(nextRow++)) {
        assembler.skipRows(1);
        values.add(null);
      } else {
        values.add(assembler.next());
        size = assembler.lastHeapBytes();
      }
      sizes[values.size() - 1] = size;
      bufferedBytes += size;
    }
    return Math.min(rows, values.size());
  }

  @Override
  public Vector take(BatchRowSelection rows) {
    @Nullable Object[] taken = new Object[rows.selected()];
    Arrays.setAll(taken, row -> values.get(rows.placeOf(row)));
    drop(rows.stored());
    return new Vector.Boxed(taken);
  }

  private void drop(int rows) {
    bufferedBytes -= Arrays.stream(sizes, 0, rows).sum();
    values.subList(0, rows).clear();
    System.arraycopy(sizes, rows, sizes, 0, values.size());
  }
}
