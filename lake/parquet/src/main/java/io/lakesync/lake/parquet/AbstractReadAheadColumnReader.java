package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.BatchLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The base of readers whose values vary in size. It reads ahead and buffers values, to learn how
 * many fit in a batch.
 */
abstract class AbstractReadAheadColumnReader<T> implements ColumnVectorReader {
  private final List<@Nullable T> values = new ArrayList<>();
  private final long[] sizes = new long[BatchLimits.BATCH_ROWS];
  private long bufferedBytes;

  /** Reads the value of the next undeleted row. */
  abstract @Nullable T read() throws IOException;

  /** The size in bytes of the value that was read last. */
  abstract long lastSize();

  abstract Vector vector(List<@Nullable T> rows, long bytes);

  @Override
  public final int rowsThatFit(int rows, long bytes) throws IOException {
    while (values.size() < rows && (bufferedBytes < bytes || values.isEmpty())) {
      values.add(read());
      sizes[values.size() - 1] = lastSize();
      bufferedBytes += lastSize();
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
    bufferedBytes -= bytes;
    return vector;
  }
}
