package io.lakesync.lake.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects single rows into batches that stay within the {@link BatchLimits}. */
public final class RowBatcher {
  private static final int OBJECT_BYTES = 40;

  private final List<String> columns;
  private final Consumer<Batch> sink;
  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private long bytes;

  /** The column names appear only in error messages. */
  public RowBatcher(List<String> columns, Consumer<Batch> sink) {
    this.columns = columns;
    this.sink = sink;
  }

  /** Adds a row. If the array has more values than there are columns, the rest are ignored. */
  public void add(@Nullable Object[] row) {
    for (int i = 0; i < columns.size(); i++) {
      long size = heapBytes(row[i]);
      // UTF-8 takes at most three bytes for each character, so a smaller value needs no check.
      if (size > BatchLimits.VALUE_BYTES / 3) {
        BatchLimits.checkValueSize(columns.get(i), storedBytes(row[i]));
      }
      bytes += size;
    }
    rows.add(row);
    if (rows.size() == BatchLimits.BATCH_ROWS || bytes > BatchLimits.BATCH_BYTES) {
      flush();
    }
  }

  public void flush() {
    if (rows.isEmpty()) {
      return;
    }
    List<Vector> vectors =
        IntStream.range(0, columns.size())
            .<Vector>mapToObj(i -> new Vector.Boxed(rows.stream().map(row -> row[i]).toArray()))
            .toList();
    Batch batch = new Batch(rows.size(), vectors);
    rows.clear();
    bytes = 0;
    sink.accept(batch);
  }

  /** A generous estimate of the heap that a value takes. */
  public static long heapBytes(@Nullable Object value) {
    return size(value, OBJECT_BYTES, text -> 2L * text.length());
  }

  private static long storedBytes(@Nullable Object value) {
    return size(value, 0, text -> text.getBytes(UTF_8).length);
  }

  private static long size(@Nullable Object value, int perObject, ToLongFunction<String> ofText) {
    long size = perObject;
    if (value instanceof String text) {
      size += ofText.applyAsLong(text);
    } else if (value instanceof byte[] binary) {
      size += binary.length;
    } else if (value instanceof Map.Entry<?, ?> entry) {
      size += size(entry.getKey(), perObject, ofText) + size(entry.getValue(), perObject, ofText);
    } else if (value instanceof VariantValue variant) {
      size += size(variant.content(), perObject, ofText);
    } else if (value instanceof Map<?, ?> members) {
      size += size(members.entrySet(), perObject, ofText);
    } else if (value instanceof Collection<?> list) {
      for (Object element : list) {
        size += size(element, perObject, ofText);
      }
    }
    return size;
  }
}
