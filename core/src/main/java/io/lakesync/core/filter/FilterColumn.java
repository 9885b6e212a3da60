package io.lakesync.core.filter;

import io.lakesync.core.mirror.columns.StructFieldExtractor;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A source column or struct field that the filter reads.
 *
 * @param position the index of its top-level column in {@link RowFilter#columns}
 * @param path the top-level column, then struct fields
 * @param extractor gets the field's value out of the top-level column's
 */
record FilterColumn(int position, List<Field> path, StructFieldExtractor extractor)
    implements ComparisonOperand {
  static FilterColumn at(int position, List<Field> path) {
    return new FilterColumn(position, path, StructFieldExtractor.of(path));
  }

  @Override
  public Kind kind() {
    return type().kind();
  }

  Type type() {
    return path.get(path.size() - 1).type();
  }

  /** Reads the value from a vector of the top-level column. */
  @Nullable Object value(Vector vector, int row) {
    return extractor.extract(vector.get(row, path.get(0).type()));
  }

  /** Picks this column's min/max statistics. Sources have none for a struct field. */
  Bounds bounds(List<Bounds> columnBounds) {
    return path.size() == 1 ? columnBounds.get(position) : Bounds.UNKNOWN;
  }

  @Override
  public String toString() {
    return path.stream().map(Field::name).collect(Collectors.joining("."));
  }
}
