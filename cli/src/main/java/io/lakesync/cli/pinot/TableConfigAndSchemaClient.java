package io.lakesync.cli.pinot;

import static io.lakesync.cli.pinot.ControllerClient.encode;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.MirrorList;
import io.lakesync.core.wire.status.UnresolvedTableConfig;
import java.util.Optional;

/**
 * Reads, validates, saves and deletes offline table configs and schemas through a controller. A
 * table is named as {@code NAME} or {@code DATABASE.NAME}, without {@code _OFFLINE}.
 */
public record TableConfigAndSchemaClient(ControllerClient controller) {
  private static final String VALIDATE = "/tableConfigs/validate";
  private static final String SKIP_ALL = "?validationTypesToSkip=ALL";

  /**
   * The config as it is stored, and so fit to be edited and saved again. It comes from the plugin,
   * because older Pinots answer {@code GET /tables} with each {@code ${VAR}} replaced by its value.
   */
  public Optional<ObjectNode> config(String table) {
    if (!controller.tablesInDatabaseOf(table).contains(table)) {
      return Optional.empty();
    }
    String path = ControllerClient.mirrorPath(table, "config");
    ObjectNode config = CliJson.MAPPER.createObjectNode();
    controller
        .ask(path, UnresolvedTableConfig.class, "give the config of " + table)
        .fields()
        .forEach((key, text) -> config.set(key, parseUnlessPlain(key, String.valueOf(text))));
    return config.isEmpty() ? Optional.empty() : Optional.of(config);
  }

  public Optional<ObjectNode> schema(String table) {
    return found(controller.get(schemaPath(table)), "give the schema of " + table);
  }

  public boolean hasRealtimeHalf(String table) {
    return found(controller.get("/tables/" + encode(table)), "give the configs of " + table)
        .filter(configs -> configs.has("REALTIME"))
        .isPresent();
  }

  /**
   * Has Pinot validate a config and a schema together, whatever it has stored.
   *
   * @return them as Pinot would store them, under {@code offline} and {@code schema}, and the keys
   *     that it would ignore, under {@code unrecognizedProperties}
   */
  public JsonNode validate(String table, JsonNode schema, JsonNode config) {
    ObjectNode both = both(table, schema, config);
    // Newer Pinots take the tasks of an existing table for the remains of a dropped one. Older
    // ones refuse to skip a check that they do not know.
    ControllerResponse response = controller.sendAbout(table, "POST", VALIDATE, both);
    if (response.error().contains("dangling task")) {
      response =
          controller.sendAbout(
              table, "POST", VALIDATE + "?validationTypesToSkip=ACTIVE_TASKS", both);
    }
    return require(response, both, "accept " + table);
  }

  /** Answers as {@link #validate} does, without judging the config. */
  public JsonNode withDefaults(String table, JsonNode schema, JsonNode config) {
    ObjectNode both = both(table, schema, config);
    return require(
        controller.sendAbout(table, "POST", VALIDATE + SKIP_ALL, both), both, "parse " + table);
  }

  /** The mirrors that the user may read. */
  public MirrorList mirrors() {
    return controller.ask("/lakesync/tables", MirrorList.class, "list its mirrors");
  }

  /** Replaces the config of an existing table. */
  public void putConfig(String table, JsonNode config) {
    putConfig(table, config, "");
  }

  /** Replaces a config with one that fits only the schema that is saved next. */
  public void putConfigAheadOfSchema(String table, JsonNode config) {
    putConfig(table, config, SKIP_ALL);
  }

  /** Saves a table's schema, even if that removes or retypes columns. */
  public void putSchema(String table, JsonNode schema) {
    String action = "take the schema of " + table;
    ControllerResponse response =
        controller.sendAbout(table, "PUT", schemaPath(table) + "?force=true", schema);
    if (!response.notFound() && !response.error().startsWith("Backward incompatible")) {
      controller.require(response, action);
      return;
    }
    // Pinot 0.11 cannot be forced, but lets a schema be deleted from under its table.
    Optional<ObjectNode> old = schema(table);
    old.ifPresent(existing -> deleteSchema(table));
    response = controller.post("/schemas", schema);
    if (!response.succeeded()) {
      old.ifPresent(restored -> controller.post("/schemas", restored));
    }
    controller.require(response, action);
  }

  /** Deletes an offline table, and its segments without keeping them in the deep store. */
  public void deleteTable(String table) {
    String path = "/tables/" + encode(table) + "?type=offline&retention=0d&ignoreActiveTasks=true";
    controller.require(controller.delete(path), "delete the table " + table);
  }

  public void deleteSchema(String table) {
    controller.require(controller.delete(schemaPath(table)), "delete the schema " + table);
  }

  /** Starts to reload a table's segments, which is when servers build or drop their indexes. */
  public void reloadSegments(String table) {
    String path = "/segments/" + encode(table) + "/reload?type=OFFLINE";
    ControllerResponse response = controller.post(path, CliJson.MAPPER.createObjectNode());
    if (!response.error().startsWith("Failed to find any segments")) {
      controller.require(response, "reload the segments of " + table + ", whose config is saved");
    }
  }

  private void putConfig(String table, JsonNode config, String query) {
    require(
        controller.sendAbout(table, "PUT", "/tables/" + encode(table) + query, config),
        config,
        "take the config of " + table);
  }

  /** Like {@link ControllerClient#require}, for a request whose secrets the error may quote. */
  JsonNode require(ControllerResponse response, JsonNode sent, String action) {
    if (!response.succeeded()) {
      throw new Refusal(
          "The controller at %s did not %s: %s."
              .formatted(controller, action, TableConfigSecrets.redact(response.error(), sent)));
    }
    return response.body();
  }

  private Optional<ObjectNode> found(ControllerResponse response, String action) {
    return !response.notFound() && controller.require(response, action) instanceof ObjectNode body
        ? Optional.of(body)
        : Optional.empty();
  }

  private static ObjectNode both(String table, JsonNode schema, JsonNode config) {
    ObjectNode both = CliJson.MAPPER.createObjectNode().put("tableName", table);
    both.set("schema", schema);
    return both.set("offline", config);
  }

  private static String schemaPath(String table) {
    return "/schemas/" + encode(table);
  }

  private static JsonNode parseUnlessPlain(String key, String text) {
    try {
      return key.matches("tableName|tableType|description")
          ? TextNode.valueOf(text)
          : CliJson.MAPPER.readTree(text);
    } catch (JsonProcessingException plainText) {
      return TextNode.valueOf(text);
    }
  }
}
