package io.lakesync.cli.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.lakesync.cli.apply.SchemaAndTableConfig.FieldSpec;
import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.settings.ColumnNameListCodec;
import io.lakesync.core.mirror.settings.SettingKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes the edits that LakeSync itself makes to a mirror's schema in the files' version too, so
 * that {@code apply} does not undo them.
 */
final class AutomaticSchemaEdits {
  static final String NULL_HANDLING = "enableColumnBasedNullHandling";

  private static final String RAW_COLUMNS = "/tableIndexConfig/noDictionaryColumns";

  private AutomaticSchemaEdits() {}

  /** The controller sets this flag, and clears each {@code notNull}, in a schema that lacks it. */
  static void enableNullHandling(SchemaAndTableConfig wanted) {
    if (!wanted.schema().path(NULL_HANDLING).asBoolean()) {
      wanted.schema().put(NULL_HANDLING, true);
      wanted.columnsByName().values().forEach(field -> field.json().remove("notNull"));
    }
  }

  /**
   * If the files have {@code lakesync.followSchema} on, keeps the columns that the cluster has
   * added or widened since.
   *
   * @return their names
   * @throws Refusal if a {@code ${VAR}} decides whether a column is kept
   */
  static List<String> keepFollowedColumns(
      SchemaAndTableConfig wanted, SchemaAndTableConfig stored) {
    List<String> kept = new ArrayList<>();
    String follows = setting(wanted, SettingKey.FOLLOW_SCHEMA);
    if (!Boolean.parseBoolean(follows) && !SchemaAndTableConfig.isVariable(follows)) {
      return kept;
    }
    List<String> excluded =
        ColumnNameListCodec.parse(setting(wanted, SettingKey.EXCLUDE_COLUMNS)).orElse(List.of());
    Map<String, FieldSpec> inFile = wanted.columnsByName();
    stored
        .columnsByName()
        .forEach(
            (name, field) -> {
              FieldSpec old = inFile.get(name);
              String source = stored.taskEntry().path(SettingKey.COLUMN_PREFIX + name).asText(name);
              boolean followed =
                  old == null
                      ? !hasTransform(stored, name)
                          && excluded.stream()
                              .noneMatch(
                                  x -> x.equalsIgnoreCase(name) || x.equalsIgnoreCase(source))
                      : typeOf(old)
                          .flatMap(narrow -> typeOf(field).filter(type -> type.isWiderThan(narrow)))
                          .isPresent();
              if (followed) {
                if (old != null) {
                  wanted.schema().withArrayProperty(old.list()).removeIf(old.json()::equals);
                }
                copyColumn(name, field, stored, wanted);
                kept.add(name);
              }
            });
    for (SettingKey key : List.of(SettingKey.FOLLOW_SCHEMA, SettingKey.EXCLUDE_COLUMNS)) {
      if (!kept.isEmpty() && SchemaAndTableConfig.isVariable(setting(wanted, key))) {
        throw new Refusal(
            "%s is a variable, whose value only the cluster knows, so apply cannot tell whether to keep the cluster's %s. Write the value itself, or put these columns in the schema's file as the cluster has them."
                .formatted(key.in(wanted.taskType().orElseThrow()), AbbreviatedNameList.of(kept)));
      }
    }
    return kept;
  }

  /** Following never adds such a column, so the files have had it, and have removed it. */
  private static boolean hasTransform(SchemaAndTableConfig table, String column) {
    return table
        .config()
        .at("/ingestionConfig/transformConfigs")
        .valueStream()
        .anyMatch(transform -> transform.path("columnName").asText().equals(column));
  }

  private static void copyColumn(
      String name, FieldSpec field, SchemaAndTableConfig from, SchemaAndTableConfig to) {
    to.schema().withArrayProperty(field.list()).add(field.json());
    String sourceKey = SettingKey.COLUMN_PREFIX + name;
    if (from.taskEntry().has(sourceKey)) {
      to.taskEntry().putIfAbsent(sourceKey, from.taskEntry().get(sourceKey));
    }
    if (lists(from.config().at(RAW_COLUMNS), name)) {
      ArrayNode raw = to.config().withArray(RAW_COLUMNS);
      if (!lists(raw, name)) {
        raw.add(name);
      }
    }
  }

  private static boolean lists(JsonNode names, String name) {
    return names.valueStream().map(JsonNode::asText).anyMatch(name::equals);
  }

  private static Optional<PinotType> typeOf(FieldSpec field) {
    String name = field.json().path("dataType").asText();
    return Arrays.stream(PinotType.values()).filter(type -> type.name().equals(name)).findAny();
  }

  private static String setting(SchemaAndTableConfig table, SettingKey key) {
    String name = key.in(table.taskType().orElseThrow());
    return table
        .taskEntry()
        .propertyStream()
        .filter(entry -> entry.getKey().strip().equalsIgnoreCase(name))
        .map(entry -> entry.getValue().asText("").strip())
        .findAny()
        .orElse("");
  }
}
