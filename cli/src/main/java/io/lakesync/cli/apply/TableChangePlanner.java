package io.lakesync.cli.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.cli.pinot.PinotTableCreator;
import io.lakesync.cli.pinot.TableConfigAndSchemaClient;
import io.lakesync.cli.pinot.TenantServerCounter;
import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.Refusal;
import io.lakesync.core.filter.RowFilter;
import io.lakesync.core.mirror.settings.AllowedFolders;
import io.lakesync.core.mirror.settings.MirrorSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Validates one mirror's files, and compares them with the cluster. It changes nothing. Pinot
 * itself parses both sides first, so that its defaults and spellings are no difference.
 */
record TableChangePlanner(TableConfigAndSchemaClient pinot) {
  /**
   * Not worth a notice: {@code init} writes the first two for every Pinot, though only some know
   * them, and Pinot calls a column's key unrecognized if it has the default value.
   */
  private static final Pattern HARMLESS_KEY =
      Pattern.compile(
          "/offline/segmentsConfig/schemaName|/schema/"
              + AutomaticSchemaEdits.NULL_HANDLING
              + "|/schema/.*/(defaultNullValue|singleValueField|maxLength)");

  TableChange plan(MirrorFilePair files) {
    String table = files.table();
    SchemaAndTableConfig wanted = files.read();
    validateSettings(wanted);
    AutomaticSchemaEdits.enableNullHandling(wanted);
    Optional<SchemaAndTableConfig> stored = storedMirror(table);
    List<String> notices = new ArrayList<>();
    List<String> kept =
        stored.map(old -> AutomaticSchemaEdits.keepFollowedColumns(wanted, old)).orElse(List.of());
    if (!kept.isEmpty()) {
      notices.add(
          "Kept as the cluster has them, since the mirror follows its source's schema: %s. To remove one, name it in lakesync.excludeColumns."
              .formatted(AbbreviatedNameList.of(kept)));
    }
    JsonNode validated = pinot.validate(table, wanted.schema(), wanted.config());
    ignoredKeys(validated).ifPresent(notices::add);
    SchemaAndTableConfig after = definitionIn(validated);
    List<JsonDifference> differences =
        stored.map(old -> compare(table, old, after)).orElse(List.of());
    protectRealtimeHalf(table, differences);
    if (stored.isEmpty() || ChangeEffect.of(differences).contains(ChangeEffect.REBALANCE)) {
      requireServers(after.config());
    }
    return new TableChange(table, wanted, stored, differences, notices);
  }

  private Optional<SchemaAndTableConfig> storedMirror(String table) {
    Optional<ObjectNode> config = pinot.config(table);
    if (config.isEmpty()) {
      new PinotTableCreator(pinot.controller()).requireFree(table, "Rename the files' table");
      return Optional.empty();
    }
    ObjectNode schema =
        pinot.schema(table).orElseGet(() -> config.get().objectNode().put("schemaName", table));
    SchemaAndTableConfig stored = new SchemaAndTableConfig(schema, config.get());
    if (stored.taskType().isEmpty()) {
      throw new Refusal(
          "Pinot's table of this name is no mirror, so apply leaves it alone. Rename the files'"
              + " table, or delete Pinot's.");
    }
    return Optional.of(stored);
  }

  private List<JsonDifference> compare(
      String table, SchemaAndTableConfig stored, SchemaAndTableConfig after) {
    SchemaAndTableConfig before =
        definitionIn(pinot.withDefaults(table, stored.schema(), stored.config()));
    AutomaticSchemaEdits.enableNullHandling(before);
    AutomaticSchemaEdits.enableNullHandling(after);
    if (before.config().path("isDimTable").asBoolean()
        != after.config().path("isDimTable").asBoolean()) {
      throw new Refusal("isDimTable cannot change in place. Drop the table, and apply again.");
    }
    addWhatPinotAddsOnSaving(before.config(), after.config());
    return JsonDifference.between(before, after);
  }

  /** The halves of a hybrid table share the schema, and no run can rebuild the realtime rows. */
  private void protectRealtimeHalf(String table, List<JsonDifference> differences) {
    List<String> columns =
        differences.stream()
            .filter(JsonDifference::removesOrRetypesColumn)
            .map(difference -> difference.path().get(1))
            .distinct()
            .toList();
    if (!columns.isEmpty() && pinot.hasRealtimeHalf(table)) {
      throw new Refusal(
          "The files remove or retype %s, but the table's realtime half has the same schema, and is no mirror. Correct the schema's file, or make that change in Pinot first."
              .formatted(AbbreviatedNameList.of(columns)));
    }
  }

  /** Validation leaves out the default tenants of Pinot 0.11, and a dimension table's quota. */
  private static void addWhatPinotAddsOnSaving(ObjectNode stored, ObjectNode wanted) {
    for (ObjectNode config : List.of(stored, wanted)) {
      for (String role : List.of("broker", "server")) {
        ObjectNode tenants = config.withObjectProperty("tenants");
        tenants.put(role, tenants.path(role).asText(TenantServerCounter.DEFAULT_TENANT));
      }
    }
    JsonNode storage = stored.at("/quota/storage");
    if (wanted.path("isDimTable").asBoolean()
        && storage.isTextual()
        && !wanted.path("quota").hasNonNull("storage")) {
      wanted.withObjectProperty("quota").set("storage", storage);
    }
  }

  /**
   * Only Pinot's machines know what a {@code ${VAR}} stands for, so an entry with one is theirs.
   */
  private static void validateSettings(SchemaAndTableConfig wanted) {
    Map<String, String> entry = new HashMap<>();
    wanted.taskEntry().forEachEntry((key, value) -> entry.put(key, value.asText("")));
    if (entry.values().stream().noneMatch(SchemaAndTableConfig::isVariable)) {
      MirrorSettings.withoutKeyFiles(wanted.taskType().orElseThrow(), entry, AllowedFolders.ANY)
          .filter()
          .ifPresent(RowFilter::validate);
    }
  }

  private void requireServers(JsonNode config) {
    String tenant = config.at("/tenants/server").asText(TenantServerCounter.DEFAULT_TENANT);
    boolean byTenant =
        !config.hasNonNull("instanceAssignmentConfigMap")
            && !config.hasNonNull("instancePartitionsMap")
            && !config.path("tenants").hasNonNull("tagOverrideConfig");
    if (byTenant && !SchemaAndTableConfig.isVariable(tenant)) {
      int replication =
          config.path("isDimTable").asBoolean()
              ? 1
              : config.at("/segmentsConfig/replication").asInt(1);
      new TenantServerCounter(pinot.controller()).requireRoomFor(replication, tenant);
    }
  }

  private static Optional<String> ignoredKeys(JsonNode validated) {
    List<String> keys =
        validated
            .path("unrecognizedProperties")
            .propertyStream()
            .filter(
                key -> !key.getValue().isNull() && !HARMLESS_KEY.matcher(key.getKey()).matches())
            .map(key -> key.getKey().replaceFirst("^/(offline/)?", "").replace('/', '.'))
            .toList();
    return keys.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "This Pinot ignores %s. Check the spelling.".formatted(AbbreviatedNameList.of(keys)));
  }

  private static SchemaAndTableConfig definitionIn(JsonNode validated) {
    return new SchemaAndTableConfig(
        validated.withObjectProperty("schema"), validated.withObjectProperty("offline"));
  }
}
