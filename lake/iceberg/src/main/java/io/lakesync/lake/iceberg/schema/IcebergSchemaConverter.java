package io.lakesync.lake.iceberg.schema;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.util.List;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import org.apache.iceberg.Schema;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Converts Iceberg's fields and types to those of the lake API. */
public final class IcebergSchemaConverter {
  private IcebergSchemaConverter() {}

  /**
   * Converts a schema's columns. A physical id is the field id, followed by the names that the
   * table's name mapping gives the field, since those decide what is read from files without field
   * ids.
   */
  public static List<Field> of(Schema schema, @Nullable NameMapping mapping) {
    Function<NestedField, String> physicalId =
        field -> {
          MappedField mapped = mapping == null ? null : mapping.find(field.fieldId());
          return field.fieldId() + (mapped == null ? "" : ":" + new TreeSet<>(mapped.names()));
        };
    return schema.columns().stream().map(column -> field(column, physicalId)).toList();
  }

  public static int fieldId(Field field) {
    return Integer.parseInt(field.physicalId().split(":", 2)[0]);
  }

  public static Field field(NestedField field, Function<NestedField, String> physicalId) {
    return new Field(field.name(), physicalId.apply(field), type(field.type(), physicalId), false);
  }

  private static Type type(
      org.apache.iceberg.types.Type type, Function<NestedField, String> physicalId) {
    Kind kind = kind(type);
    if (type instanceof Types.DecimalType decimal) {
      return Type.decimal(decimal.precision(), decimal.scale());
    }
    if (!type.isNestedType()) {
      return kind == Kind.GEOSPATIAL ? Type.labelled(kind, type.toString()) : Type.of(kind);
    }
    List<Field> children =
        type.asNestedType().fields().stream().map(child -> field(child, physicalId)).toList();
    return Type.of(kind).withChildren(children);
  }

  /** As in Spark, a UUID is a string. */
  private static Kind kind(org.apache.iceberg.types.Type type) {
    return switch (type.typeId()) {
      case BOOLEAN -> Kind.BOOLEAN;
      case INTEGER -> Kind.INT;
      case LONG -> Kind.LONG;
      case FLOAT -> Kind.FLOAT;
      case DOUBLE -> Kind.DOUBLE;
      case DECIMAL -> Kind.DECIMAL;
      case DATE -> Kind.DATE;
      case TIMESTAMP ->
          ((Types.TimestampType) type).shouldAdjustToUTC() ? Kind.TIMESTAMP : Kind.TIMESTAMP_NTZ;
      case TIMESTAMP_NANO ->
          ((Types.TimestampNanoType) type).shouldAdjustToUTC()
              ? Kind.TIMESTAMP_NANOS
              : Kind.TIMESTAMP_NTZ_NANOS;
      case TIME -> Kind.TIME;
      case GEOMETRY, GEOGRAPHY -> Kind.GEOSPATIAL;
      case VARIANT -> Kind.VARIANT;
      case UNKNOWN -> Kind.VOID;
      case STRING, UUID -> Kind.STRING;
      case BINARY, FIXED -> Kind.BINARY;
      case STRUCT -> Kind.STRUCT;
      case LIST -> Kind.LIST;
      case MAP -> Kind.MAP;
    };
  }
}
