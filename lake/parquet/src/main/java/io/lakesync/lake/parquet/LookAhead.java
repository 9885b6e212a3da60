package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column whose values vary in size, so that it must read them to know how many fit a batch. */
abstract class LookAhead<T> implements Column {
  private final List<@Nullable T> values = new ArrayList<>();
  private final long[] sizes = new long[Limits.BATCH_ROWS];
  private long held;

  /** Reads the next live row. */
  abstract @Nullable T read() throws IOException;

  /** The bytes of the row that was read last. */
  abstract long lastSize();

  abstract Vector vector(List<@Nullable T> rows, long bytes);

  @Override
  public final int fitting(int rows, long bytes) throws IOException {
    while (values.size() < rows && (held < bytes || values.isEmpty())) {
      values.add(read());
      sizes[values.size() - 1] = lastSize();
      held += lastSize();
    }
    return Math.min(rows, values.size());
  }

  @Override
  public final Vector take(int rows) {
    List<@Nullable T> taken = values.subList(0, rows);
    long bytes = Arrays.stream(sizes, 0, rows).sum();
    Vector vector = vector(taken, bytes);
    taken.clear();
    System.arraycopy(sizes, rows, sizes, 0, values.size());
    held -= bytes;
    return vector;
  }
}
