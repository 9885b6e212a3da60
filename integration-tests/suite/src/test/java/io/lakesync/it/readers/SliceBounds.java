package io.lakesync.it.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Holds the bounds that a source gives against the rows that it reads. */
final class SliceBounds {
  private SliceBounds() {}

  /** Fails if a row is outside its slice's bounds. Returns each slice's, by column name. */
  static List<Map<String, Bounds>> assertHold(LakeTable table, Snapshot snapshot) {
    List<Field> columns = snapshot.columns();
    Map<Slice, List<Bounds>> slices = new HashMap<>();
    table.slices(
        snapshot, columns, (slice, bounds) -> assertThat(slices.put(slice, bounds)).isNull());
    assertThat(slices.keySet()).hasSameElementsAs(LakeRows.slices(table, snapshot));
    List<Map<String, Bounds>> named = new ArrayList<>();
    slices.forEach(
        (slice, bounds) -> {
          table.read(snapshot, slice, Part.WHOLE, columns, b -> assertWithin(b, columns, bounds));
          named.add(
              IntStream.range(0, columns.size())
                  .boxed()
                  .collect(Collectors.toMap(i -> columns.get(i).name(), bounds::get)));
        });
    return named;
  }

  private static void assertWithin(Batch batch, List<Field> columns, List<Bounds> all) {
    for (int i = 0; i < columns.size(); i++) {
      for (int row = 0; row < batch.rows(); row++) {
        Object value = batch.columns().get(i).get(row, columns.get(i).type());
        Bounds bounds = all.get(i);
        assertThat(
                value == null
                    ? bounds.nulls()
                    : bounds.values()
                        && inOrder(bounds.min(), value)
                        && inOrder(value, bounds.max()))
            .as("%s = %s is within %s", columns.get(i).name(), value, bounds)
            .isTrue();
      }
    }
  }

  @SuppressWarnings("unchecked") // The cast checks that a limit is of its column's class.
  private static boolean inOrder(Object low, Object high) {
    if (low == null || high == null) {
      return true;
    }
    if (low instanceof String text) {
      return inOrder(text.getBytes(UTF_8), ((String) high).getBytes(UTF_8));
    }
    return low instanceof byte[] bytes
        ? Arrays.compareUnsigned(bytes, (byte[]) high) <= 0
        : ((Comparable<Object>) low).compareTo(high) <= 0;
  }
}
