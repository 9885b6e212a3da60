package io.lakesync.cli.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.cli.pinot.TableConfigSecrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * One value that differs between two versions of a table's schema or config.
 *
 * @param path starts with {@link #COLUMN} and a column's name, with {@link #SCHEMA}, or with a key
 *     of the table config
 * @param before a missing node if the value is new
 * @param after a missing node if the value is removed
 */
record JsonDifference(List<String> path, JsonNode before, JsonNode after) {
  static final String COLUMN = "column";
  static final String SCHEMA = "schema";

  /** Pinot's answer says these of a column twice. */
  private static final List<String> REPEATED_KEYS = List.of("defaultNullValueString", "fieldType");

  private static final JsonNode ABSENT = MissingNode.getInstance();

  /** Compares two definitions that Pinot has filled its defaults into. */
  static List<JsonDifference> between(SchemaAndTableConfig before, SchemaAndTableConfig after) {
    List<JsonDifference> found = new ArrayList<>();
    compare(List.of(), comparable(before), comparable(after), found);
    return found;
  }

  boolean isInSchema() {
    return path.get(0).equals(COLUMN) || path.get(0).equals(SCHEMA);
  }

  boolean addsColumn() {
    return isWholeColumn(path) && before.isMissingNode();
  }

  boolean removesOrRetypesColumn() {
    return isWholeColumn(path)
        ? after.isMissingNode()
        : path.get(0).equals(COLUMN) && path.get(2).matches("dataType|singleValueField");
  }

  /** Such as {@code ~ segmentsConfig.replication: "1" -> "2"}, with any secret hidden. */
  String line() {
    if (before.isMissingNode()) {
      return "+ %s: %s".formatted(label(), shown(after));
    }
    return after.isMissingNode()
        ? "- %s: %s".formatted(label(), shown(before))
        : "~ %s: %s -> %s".formatted(label(), shown(before), shown(after));
  }

  private String label() {
    if (path.get(0).equals(COLUMN)) {
      return String.join(" ", path);
    }
    boolean inTaskEntry = path.get(0).equals("task") && path.size() > 2;
    return inTaskEntry ? String.join(" ", path.subList(2, path.size())) : String.join(".", path);
  }

  private String shown(JsonNode value) {
    if (isWholeColumn(path)) {
      return value.path("dataType").asText();
    }
    return !isInSchema() && TableConfigSecrets.isSecret(path.get(path.size() - 1))
        ? TableConfigSecrets.HIDDEN
        : TableConfigSecrets.redactUrls(value.toString());
  }

  /** One tree for the config and the schema, in which the order of columns does not count. */
  private static ObjectNode comparable(SchemaAndTableConfig table) {
    SchemaAndTableConfig copy = table.copy();
    ObjectNode tree = copy.config();
    ObjectNode columns = tree.putObject(COLUMN);
    copy.columnsByName()
        .forEach(
            (name, field) -> {
              field.json().put("list", field.list()).remove(REPEATED_KEYS);
              columns.set(name, field.json());
            });
    tree.set(SCHEMA, copy.schema().remove(SchemaAndTableConfig.COLUMN_LISTS));
    return tree;
  }

  private static void compare(
      List<String> path, JsonNode rawBefore, JsonNode rawAfter, List<JsonDifference> found) {
    JsonNode before = normalized(path, rawBefore);
    JsonNode after = normalized(path, rawAfter);
    if (before.equals(after)) {
      return;
    }
    if (isSetOfIndexedColumns(path) && before.isArray() && after.isArray()) {
      compare(path, without(before, after), ABSENT, found);
      compare(path, ABSENT, without(after, before), found);
      return;
    }
    Set<String> keys = new TreeSet<>();
    Stream.of(before, after).forEach(node -> node.fieldNames().forEachRemaining(keys::add));
    boolean oneSided = before.isMissingNode() || after.isMissingNode();
    int earlier = found.size();
    if (!(oneSided && isWholeColumn(path))) {
      for (String key : keys) {
        List<String> deeper = Stream.concat(path.stream(), Stream.of(key)).toList();
        compare(deeper, before.path(key), after.path(key), found);
      }
    }
    // Even an empty object can switch something on.
    if (found.size() == earlier && !(before.isObject() && after.isObject())) {
      found.add(new JsonDifference(path, before, after));
    }
  }

  /** Null and an empty list are absent. A list of objects is keyed by name, or else by position. */
  private static JsonNode normalized(List<String> path, JsonNode node) {
    if (node.isNull() || (node.isArray() && node.isEmpty())) {
      return ABSENT;
    }
    if (node.isArray() && node.get(0).isObject()) {
      ObjectNode keyed = JsonNodeFactory.instance.objectNode();
      boolean named = path.equals(List.of("fieldConfigList"));
      for (int i = 0; i < node.size(); i++) {
        keyed.set(named ? node.get(i).path("name").asText() : Integer.toString(i), node.get(i));
      }
      return keyed;
    }
    return node;
  }

  private static JsonNode without(JsonNode list, JsonNode others) {
    List<JsonNode> unwanted = others.valueStream().toList();
    return JsonNodeFactory.instance
        .arrayNode()
        .addAll(list.valueStream().filter(item -> !unwanted.contains(item)).toList());
  }

  private static boolean isSetOfIndexedColumns(List<String> path) {
    return path.size() == 2
        && path.get(0).equals("tableIndexConfig")
        && path.get(1).endsWith("Columns");
  }

  private static boolean isWholeColumn(List<String> path) {
    return path.size() == 2 && path.get(0).equals(COLUMN);
  }
}
