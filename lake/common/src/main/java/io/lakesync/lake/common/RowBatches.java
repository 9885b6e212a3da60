package io.lakesync.lake.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers rows into batches of bounded size. */
public final class RowBatches {
  private static final int OBJECT_BYTES = 40;

  private final List<String> columns;
  private final Consumer<Batch> sink;
  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private long bytes;

  /** The columns are named for messages. */
  public RowBatches(List<String> columns, Consumer<Batch> sink) {
    this.columns = columns;
    this.sink = sink;
  }

  /** Values past the last of the columns are left out. */
  public void add(@Nullable Object[] row) {
    for (int i = 0; i < columns.size(); i++) {
      long size = heapBytes(row[i]);
      // UTF-8 takes at most three bytes for each character.
      if (size > Limits.VALUE_BYTES / 3) {
        Limits.checkValue(columns.get(i), storedBytes(row[i]));
      }
      bytes += size;
    }
    rows.add(row);
    if (rows.size() == Limits.BATCH_ROWS || bytes > Limits.BATCH_BYTES) {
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

  /** An estimate, on the high side. */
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
    } else if (value instanceof List<?> list) {
      for (Object element : list) {
        size += size(element, perObject, ofText);
      }
    }
    return size;
  }
}
