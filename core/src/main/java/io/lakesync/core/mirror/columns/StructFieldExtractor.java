package io.lakesync.core.mirror.columns;

import io.lakesync.lake.api.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gets a struct field's value out of the value of its top-level source column.
 *
 * @param positions the index of each field on the path within its parent struct
 */
public record StructFieldExtractor(List<Integer> positions) {

  /** Takes a top-level column, followed by the struct fields that lead down from it. */
  public static StructFieldExtractor of(List<Field> path) {
    return new StructFieldExtractor(
        IntStream.range(1, path.size())
            .mapToObj(depth -> path.get(depth - 1).type().children().indexOf(path.get(depth)))
            .toList());
  }

  /** The field's value, or null if a struct on the way to it is null. */
  public @Nullable Object extract(@Nullable Object columnValue) {
    Object value = columnValue;
    for (int i = 0; i < positions.size(); i++) {
      value = value == null ? null : ((List<?>) value).get(positions.get(i));
    }
    return value;
  }
}
