package io.lakesync.lake.hudi.schema;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** Converts Avro schemas to columns, with the types that Spark gives them. */
public final class AvroTypeConverter {
  private static final String BOOKKEEPING_PREFIX = "_hoodie_";

  private final ToIntFunction<String> ids;
  private final Set<String> enclosingRecords = new HashSet<>();

  private AvroTypeConverter(ToIntFunction<String> ids) {
    this.ids = ids;
  }

  /**
   * Parses a schema without validating names or defaults, since Hudi's writers have not always done
   * so.
   */
  public static Schema parse(String text) {
    return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false).parse(text);
  }

  /**
   * The fields of a record schema. {@code ids} gives the field id for a path such as {@code
   * a.element.b}, or -1 if there is none.
   */
  public static List<AvroColumn> columns(Schema record, ToIntFunction<String> ids) {
    return new AvroColumn(Field.of("", new AvroTypeConverter(ids).struct(record, "")), record)
        .children();
  }

  public static Schema nonNull(Schema schema) {
    if (!schema.isUnion()) {
      return schema;
    }
    List<Schema> branches = schema.getTypes().stream().filter(s -> !s.isNullable()).toList();
    return branches.size() == 1 ? branches.get(0) : schema;
  }

  static String logicalName(Schema schema) {
    return Objects.requireNonNullElse(schema.getProp("logicalType"), "");
  }

  private Type type(Schema nullable, String path) {
    Schema schema = nonNull(nullable);
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return Type.decimal(decimal.getPrecision(), decimal.getScale());
    }
    return switch (logicalName(schema)) {
      case "date" -> Type.of(Kind.DATE);
      case "timestamp-millis", "timestamp-micros" -> Type.of(Kind.TIMESTAMP);
      case "local-timestamp-millis", "local-timestamp-micros" -> Type.of(Kind.TIMESTAMP_NTZ);
      case "variant" -> Type.of(Kind.VARIANT);
      case "vector", "blob" -> Type.unsupported(logicalName(schema));
      default -> plain(schema, path);
    };
  }

  private Type plain(Schema schema, String path) {
    return switch (schema.getType()) {
      case BOOLEAN -> Type.of(Kind.BOOLEAN);
      case INT -> Type.of(Kind.INT);
      case LONG -> Type.of(Kind.LONG);
      case FLOAT -> Type.of(Kind.FLOAT);
      case DOUBLE -> Type.of(Kind.DOUBLE);
      case STRING, ENUM -> Type.of(Kind.STRING);
      case BYTES, FIXED -> Type.of(Kind.BINARY);
      case ARRAY -> Type.list(type(schema.getElementType(), path + "element."));
      case MAP -> Type.map(Type.of(Kind.STRING), type(schema.getValueType(), path + "value."));
      case RECORD -> struct(schema, path);
      case UNION -> Type.unsupported("union");
      case NULL -> Type.of(Kind.VOID);
    };
  }

  private Type struct(Schema record, String path) {
    if (!enclosingRecords.add(record.getFullName())) {
      return Type.unsupported("recursive record");
    }
    List<Field> fields = record.getFields().stream().map(field -> field(field, path)).toList();
    enclosingRecords.remove(record.getFullName());
    return Type.struct(fields);
  }

  private Field field(Schema.Field field, String path) {
    int id = ids.applyAsInt(path + field.name());
    return new Field(
        field.name(),
        id < 0 ? field.name() : Integer.toString(id),
        type(field.schema(), path + field.name() + "."),
        path.isEmpty() && field.name().startsWith(BOOKKEEPING_PREFIX));
  }
}
