package io.lakesync.lake.delta.schema;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.common.CanonicalJsonCodec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses the schema JSON of a Delta table. Kernel's parser is not used, because it refuses the
 * whole table if it does not know one column's type.
 */
public final class DeltaSchemaParser {
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\(\\s*(\\d{1,2})\\s*,\\s*(\\d{1,2})\\s*\\)");
  private static final Pattern DAY_TIME_INTERVAL =
      Pattern.compile(
          "interval (day( to (hour|minute|second))?|hour( to (minute|second))?|minute( to"
              + " second)?|second)");
  private static final Pattern BY_CODE_POINT =
      Pattern.compile("spark\\.UTF8_BINARY(\\..*)?", Pattern.CASE_INSENSITIVE);

  private final ColumnMappingMode mapping;
  private final FullyReplacedStructDetector replaced;
  private final List<Field> columns = new ArrayList<>();
  private final Map<String, String> defaults = new HashMap<>();
  private final Map<String, List<Integer>> charLengths = new HashMap<>();

  /** The CHAR lengths of the column that is being parsed. */
  private List<Integer> lengths = List.of();

  /** How many of that column's strings have been parsed so far. */
  private int strings;

  public DeltaSchemaParser(ColumnMappingMode mapping, String json, long lastFieldId) {
    JsonNode schema = CanonicalJsonCodec.read(json, JsonNode.class);
    this.mapping = mapping;
    this.replaced = new FullyReplacedStructDetector(schema, lastFieldId);
    schema.required("fields").forEach(this::addColumn);
  }

  public List<Field> columns() {
    return columns;
  }

  /** The SQL of each column's default, by physical name. */
  public Map<String, String> defaults() {
    return defaults;
  }

  /** The CHAR lengths of each column that has any, by physical name. */
  public Map<String, List<Integer>> charLengths() {
    return charLengths;
  }

  /** Spark applies a default or a CHAR type only if it is in the metadata of a top-level column. */
  private void addColumn(JsonNode node) {
    lengths = CharLengthParser.of(node);
    strings = 0;
    Optional<String> sql = ColumnDefaultParser.of(node);
    Field column = field(node, sql.map(text -> "default " + text));
    sql.ifPresent(text -> defaults.put(mapping.physicalName(column), text));
    if (!lengths.isEmpty()) {
      charLengths.put(mapping.physicalName(column), lengths);
    }
    boolean isChar = !lengths.isEmpty() && column.type().equals(Type.of(Kind.STRING));
    columns.add(
        isChar
            ? new Field(
                column.name(),
                column.physicalId(),
                Type.character(lengths.get(0)),
                false,
                column.readRule())
            : column);
  }

  private List<Field> members(JsonNode struct) {
    List<Field> fields = new ArrayList<>();
    for (JsonNode node : struct.required("fields")) {
      boolean claimsChar = !CharLengthParser.of(node).isEmpty();
      fields.add(field(node, claimsChar ? Optional.of("compared as stored") : Optional.empty()));
    }
    return fields;
  }

  /** The text of the read rules is part of the recipe's hash, so rewording one rebuilds mirrors. */
  private Field field(JsonNode node, Optional<String> firstRule) {
    int firstString = strings;
    Type type = type(node.required("type"));
    List<Integer> own = lengths.stream().limit(strings).skip(firstString).toList();
    List<String> rules = new ArrayList<>(firstRule.stream().toList());
    if (own.stream().anyMatch(length -> length > 0)) {
      rules.add("padded to " + own);
    }
    if (mapping != ColumnMappingMode.NONE && replaced.mayHoldReplacedStruct(node)) {
      rules.add("struct outlives its fields");
    }
    return new Field(
        node.required("name").asText(),
        mapping.physicalId(node),
        type.kind() == Kind.STRING ? stringType(node.path("metadata")) : type,
        false,
        String.join("; ", rules));
  }

  private Type type(JsonNode node) {
    if (node.isTextual()) {
      Type type = primitive(node.asText());
      strings += type.kind() == Kind.STRING ? 1 : 0;
      return type;
    }
    String sort = node.required("type").asText();
    return switch (sort) {
      case "struct" -> Type.struct(members(node));
      case "array" -> Type.list(type(node.required("elementType")));
      case "map" -> Type.map(type(node.required("keyType")), type(node.required("valueType")));
      case "udt" -> node.has("sqlType") ? type(node.get("sqlType")) : Type.unsupported(sort);
      default -> Type.unsupported(sort);
    };
  }

  /** The type of a string field, with the collation that its metadata names. */
  private static Type stringType(JsonNode metadata) {
    for (JsonNode collation : metadata.path("__COLLATIONS")) {
      if (!BY_CODE_POINT.matcher(collation.asText()).matches()) {
        return Type.collated(collation.asText());
      }
    }
    return Type.of(Kind.STRING);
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
      case "variant" -> Type.of(Kind.VARIANT);
      case "time(0)", "time(1)", "time(2)", "time(3)", "time(4)", "time(5)", "time(6)" ->
          Type.of(Kind.TIME);
      case "void" -> Type.of(Kind.VOID);
      default -> Type.labelled(kindWithParameters(name), name);
    };
  }

  private static Kind kindWithParameters(String name) {
    if (name.matches("interval (year|month|year to month)")) {
      return Kind.YEAR_MONTH_INTERVAL;
    }
    if (DAY_TIME_INTERVAL.matcher(name).matches()) {
      return Kind.DAY_TIME_INTERVAL;
    }
    return name.matches("(geometry|geography)(\\(.*\\))?") ? Kind.GEOSPATIAL : Kind.UNSUPPORTED;
  }
}
