package io.lakesync.core.mirror.columns;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.core.mirror.settings.SettingKey;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.util.List;

/** Chooses the cast for a variant that feeds a Pinot column, by the column's type. */
final class VariantCastChooser {
  private VariantCastChooser() {}

  /**
   * Adds the cast to a path that ends in a variant. There is none where the column is to hold the
   * variant's JSON: in a JSON column, and for a whole variant column or field in a STRING one.
   */
  static List<Field> addTo(List<Field> path, PinotColumn column) {
    Type leaf = ResolvedFieldPaths.leafType(path);
    if (leaf.kind() != Kind.VARIANT
        || (TypeCompatibility.fits(leaf, column) && !ResolvedFieldPaths.leavesStructs(path))) {
      return path;
    }
    if (column.type() == PinotType.STRING && !column.timeFormat().isEmpty()) {
      throw new Refusal(
          ("Pinot column \"%s\" is a STRING in a date-time format, and \"%s\" is a variant. End"
               + " %s%s with ::timestamp or ::date to have it formatted, or with ::string if it is"
               + " text in that format already.")
              .formatted(
                  column.name(),
                  ResolvedFieldPaths.text(path),
                  SettingKey.COLUMN_PREFIX,
                  column.name()));
    }
    Type scalar = scalarType(column.type());
    Type target = column.multiValue() ? Type.list(scalar) : scalar;
    return scalar.kind() != Kind.VARIANT && TypeCompatibility.fits(target, column)
        ? ResolvedFieldPaths.withCast(path, target)
        : path;
  }

  /**
   * An ingestion function gets a value inside a variant as text without quotes, which Pinot
   * converts to the type that the function takes.
   */
  static List<Field> addForFunction(List<Field> path) {
    return ResolvedFieldPaths.leafType(path).kind() == Kind.VARIANT
            && ResolvedFieldPaths.leavesStructs(path)
        ? ResolvedFieldPaths.withCast(path, Type.of(Kind.STRING))
        : path;
  }

  private static Type scalarType(PinotType type) {
    return switch (type) {
      case BOOLEAN -> Type.of(Kind.BOOLEAN);
      case INT -> Type.of(Kind.INT);
      case LONG -> Type.of(Kind.LONG);
      case FLOAT -> Type.of(Kind.FLOAT);
      case DOUBLE -> Type.of(Kind.DOUBLE);
      case BIG_DECIMAL -> ResolvedFieldPaths.ANY_DECIMAL;
      case TIMESTAMP -> Type.of(Kind.TIMESTAMP);
      case STRING -> Type.of(Kind.STRING);
      case JSON -> Type.of(Kind.VARIANT);
      case BYTES -> Type.of(Kind.BINARY);
    };
  }
}
