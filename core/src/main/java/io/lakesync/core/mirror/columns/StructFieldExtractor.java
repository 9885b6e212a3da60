package io.lakesync.core.mirror.columns;

import io.lakesync.lake.api.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The way from a source column's value down to that of a struct field inside it. */
public final class StructFieldExtractor {
  private final int[] members;

  /** Takes a source column, then the struct fields that lead down from it. */
  public StructFieldExtractor(List<Field> path) {
    members =
        IntStream.range(1, path.size())
            .map(depth -> path.get(depth - 1).type().children().indexOf(path.get(depth)))
            .toArray();
  }

  /** The value at the path's end, or null if a struct on the way is. */
  public @Nullable Object follow(@Nullable Object columnValue) {
    Object value = columnValue;
    for (int member : members) {
      value = value == null ? null : ((List<?>) value).get(member);
    }
    return value;
  }
}
