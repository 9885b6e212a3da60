package io.lakesync.core.filter;

import io.lakesync.core.mirror.paths.PathValueExtractor;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.core.mirror.paths.VariantCastMode;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source column that the filter reads, or a path into one.
 *
 * @param position the index of its top-level column in {@link RowFilter#columns}
 * @param path the {@linkplain ResolvedFieldPaths resolved path}
 * @param extractor gets the path's value out of the top-level column's
 */
record FilterColumn(int position, List<Field> path, PathValueExtractor extractor)
    implements ComparisonOperand {
  static FilterColumn at(int position, List<Field> path, VariantCastMode mode) {
    return new FilterColumn(position, path, PathValueExtractor.forFilter(path, mode));
  }

  @Override
  public Kind kind() {
    return type().kind();
  }

  /** The cast is to the widest type of the other's family, so that it cuts nothing off. */
  @Override
  public ComparisonOperand castIfVariant(Kind other) {
    if (kind() != Kind.VARIANT) {
      return this;
    }
    return switch (other) {
      case BOOLEAN, STRING -> cast(Type.of(other), VariantCastMode.EXACT);
      case BYTE, SHORT, INT, LONG, DECIMAL ->
          cast(ResolvedFieldPaths.ANY_DECIMAL, VariantCastMode.EXACT);
      case FLOAT, DOUBLE -> cast(Type.of(Kind.DOUBLE), VariantCastMode.CAST);
      case DATE, TIMESTAMP, TIMESTAMP_NTZ, TIMESTAMP_NANOS, TIMESTAMP_NTZ_NANOS ->
          cast(Type.of(Kind.TIMESTAMP), VariantCastMode.EXACT);
      default -> this;
    };
  }

  Type type() {
    return ResolvedFieldPaths.leafType(path);
  }

  /** Reads the value from a vector of the top-level column. */
  @Nullable Object value(Vector vector, int row) {
    return extractor.extract(vector.get(row, path.get(0).type()));
  }

  /**
   * Picks this column's min/max statistics. Sources have none for a path, and those of a variant or
   * a geometry describe its parts.
   */
  Bounds bounds(List<Bounds> columnBounds) {
    return path.size() == 1 && kind() != Kind.VARIANT && kind() != Kind.GEOSPATIAL
        ? columnBounds.get(position)
        : Bounds.UNKNOWN;
  }

  @Override
  public String toString() {
    return ResolvedFieldPaths.text(path);
  }

  private FilterColumn cast(Type type, VariantCastMode mode) {
    return at(position, ResolvedFieldPaths.withCast(path, type), mode);
  }
}
