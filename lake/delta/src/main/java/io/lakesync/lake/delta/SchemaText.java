package io.lakesync.lake.delta;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.common.Json;
import io.lakesync.lake.common.UnsupportedTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the log's schema. Kernel would refuse a whole table for one type that it does not know. */
final class SchemaText {
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\(\\s*(\\d{1,2})\\s*,\\s*(\\d{1,2})\\s*\\)");
  private static final Pattern CHAR = Pattern.compile("char\\((\\d{1,9})\\)");
  private static final Pattern BY_CODE_POINT =
      Pattern.compile("spark\\.UTF8_BINARY(\\..*)?", Pattern.CASE_INSENSITIVE);

  private final Mapping mapping;

  SchemaText(Mapping mapping) {
    this.mapping = mapping;
  }

  List<Field> columns(String schema) {
    return fields(Json.read(schema, JsonNode.class));
  }

  private List<Field> fields(JsonNode struct) {
    List<Field> fields = new ArrayList<>();
    for (JsonNode field : struct.required("fields")) {
      String name = field.required("name").asText();
      String id = mapping.physicalId(field);
      Type type = type(field.required("type"));
      fields.add(
          new Field(
              name, id, type.kind() == Kind.STRING ? text(field.path("metadata")) : type, false));
    }
    return fields;
  }

  private Type type(JsonNode node) {
    if (node.isTextual()) {
      return primitive(node.asText());
    }
    String sort = node.required("type").asText();
    Type type =
        switch (sort) {
          case "struct" -> Type.struct(fields(node));
          case "array" -> Type.list(type(node.required("elementType")));
          case "map" -> Type.map(type(node.required("keyType")), type(node.required("valueType")));
          case "udt" -> node.has("sqlType") ? type(node.get("sqlType")) : Type.unsupported(sort);
          default -> Type.unsupported(sort);
        };
    return UnsupportedTypes.spreadTo(type);
  }

  /** The log calls all text a string, and keeps how it compares in the field's metadata. */
  private static Type text(JsonNode metadata) {
    for (JsonNode collation : metadata.path("__COLLATIONS")) {
      if (!BY_CODE_POINT.matcher(collation.asText()).matches()) {
        return Type.collated(collation.asText());
      }
    }
    Matcher padded = CHAR.matcher(metadata.path("__CHAR_VARCHAR_TYPE_STRING").asText());
    return padded.matches()
        ? Type.character(Integer.parseInt(padded.group(1)))
        : Type.of(Kind.STRING);
  }

  private static Type primitive(String name) {
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      return Type.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    return switch (name) {
      case "boolean" -> Type.of(Kind.BOOLEAN);
      case "byte" -> Type.of(Kind.BYTE);
      case "short" -> Type.of(Kind.SHORT);
      case "integer" -> Type.of(Kind.INT);
      case "long" -> Type.of(Kind.LONG);
      case "float" -> Type.of(Kind.FLOAT);
      case "double" -> Type.of(Kind.DOUBLE);
      case "decimal" -> Type.decimal(10, 0);
      case "date" -> Type.of(Kind.DATE);
      case "timestamp" -> Type.of(Kind.TIMESTAMP);
      case "timestamp_ntz" -> Type.of(Kind.TIMESTAMP_NTZ);
      case "string" -> Type.of(Kind.STRING);
      case "binary" -> Type.of(Kind.BINARY);
      default -> Type.unsupported(name);
    };
  }
}
