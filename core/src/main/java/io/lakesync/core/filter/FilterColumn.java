package io.lakesync.core.filter;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A source column or struct field that the filter reads.
 *
 * @param position that of its top-level column among the filter's
 * @param path the top-level column, then struct fields
 * @param members the position of each of those fields in its struct
 */
record FilterColumn(int position, List<Field> path, List<Integer> members)
    implements ComparisonOperand {
  static FilterColumn at(int position, List<Field> path) {
    return new FilterColumn(
        position,
        path,
        IntStream.range(1, path.size())
            .mapToObj(depth -> path.get(depth - 1).type().children().indexOf(path.get(depth)))
            .toList());
  }

  @Override
  public Kind kind() {
    return type().kind();
  }

  Type type() {
    return path.get(path.size() - 1).type();
  }

  /** Its value in a row of its top-level column. */
  @Nullable Object value(Vector vector, int row) {
    Object value = vector.get(row, path.get(0).type());
    for (int member : members) {
      value = value == null ? null : ((List<?>) value).get(member);
    }
    return value;
  }

  /** A source gives no bounds for a struct's field. */
  Bounds bounds(List<Bounds> ofColumns) {
    return members.isEmpty() ? ofColumns.get(position) : Bounds.UNKNOWN;
  }

  @Override
  public String toString() {
    return path.stream().map(Field::name).collect(Collectors.joining("."));
  }
}
