package io.lakesync.executor.segment;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that Pinot's row builder will take for some rows. It keeps the distinct values
 * of every column, raw or not, in a hash set, a sorted array and a map to their dictionary ids.
 */
final class RowBuilderHeapEstimator {
  /** A sample of between half this many values and all of them errs by under a tenth. */
  private static final int SAMPLE = 256;

  private static final int SMALL_NUMBER_BYTES = 28;
  private static final int LARGE_NUMBER_BYTES = 48;
  private static final int OBJECT_BYTES = 120;

  /** A string is held as characters, and again as UTF-8. */
  private static final int BYTES_PER_CHARACTER = 3;

  private final List<DistinctValues> columns;

  /** A sample of a column's distinct values: those whose hash ends with so many zero bits. */
  private static final class DistinctValues {
    private final Map<Integer, Long> heapByHash = new HashMap<>();
    private int zeroBits;

    void add(@Nullable Object value) {
      if (value instanceof Object[] items) {
        Arrays.stream(items).forEach(this::add);
      } else if (value != null) {
        int hash = hash(value);
        if (isSampled(hash) && heapByHash.put(hash, heapOf(value)) == null) {
          thinOut();
        }
      }
    }

    long heap() {
      return heapByHash.values().stream().mapToLong(Long::longValue).sum() << zeroBits;
    }

    private void thinOut() {
      while (heapByHash.size() > SAMPLE) {
        zeroBits++;
        heapByHash.keySet().removeIf(hash -> !isSampled(hash));
      }
    }

    private boolean isSampled(int hash) {
      return Integer.numberOfTrailingZeros(hash) >= zeroBits;
    }
  }

  RowBuilderHeapEstimator(int columns) {
    this.columns = Stream.generate(DistinctValues::new).limit(columns).toList();
  }

  void add(int column, @Nullable Object storedValue) {
    columns.get(column).add(storedValue);
  }

  long bytes() {
    return columns.stream().mapToLong(DistinctValues::heap).sum();
  }

  private static int hash(Object value) {
    if (value instanceof Long number) {
      // Its own hash code folds its two halves together, which makes many collide.
      return (int) HashCommon.murmurHash3(number.longValue());
    }
    return HashCommon.murmurHash3(
        value instanceof byte[] bytes ? Arrays.hashCode(bytes) : value.hashCode());
  }

  private static long heapOf(Object value) {
    if (value instanceof Integer || value instanceof Float) {
      return SMALL_NUMBER_BYTES;
    }
    if (value instanceof Long || value instanceof Double) {
      return LARGE_NUMBER_BYTES;
    }
    long length = value instanceof byte[] bytes ? bytes.length : value.toString().length();
    return OBJECT_BYTES + BYTES_PER_CHARACTER * length;
  }
}
