package io.lakesync.cli.pinot;

import static io.lakesync.cli.pinot.ControllerClient.encode;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.DroppedTableLeftovers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Deletes mirrors from Pinot, with their schemas and all that Pinot would leave behind. */
public final class MirrorDropper {
  private static final long POLL_MILLIS = 250;
  private static final int MAX_POLLS = 240;

  private final ControllerClient controller;
  private final TableConfigAndSchemaClient pinot;
  private final List<String> tables;

  /** For each schema that a table of another name uses, that table. Old Pinots allow this. */
  private final Map<String, String> schemaUsers = new HashMap<>();

  /**
   * Drops nothing yet.
   *
   * @throws Refusal unless each name is a mirror's, or that of a schema whose table is gone
   */
  public MirrorDropper(ControllerClient controller, List<String> names) {
    this.controller = controller;
    this.pinot = new TableConfigAndSchemaClient(controller);
    this.tables = names.stream().map(this::mirrorNamed).distinct().toList();
    for (JsonNode config : controller.offlineConfigsInDatabaseOf("")) {
      String table = rawName(config.path("tableName").asText());
      if (!tables.contains(table)) {
        schemaUsers.put(config.at("/segmentsConfig/schemaName").asText(), table);
      }
    }
  }

  /** The mirrors, under the names that Pinot has for them. */
  public List<String> tables() {
    return tables;
  }

  /**
   * Drops one of them, waits until it is gone, and says what was done. The schema goes last, since
   * by it a later drop finds what a failed one has left.
   */
  public String drop(String table) throws InterruptedException {
    ControllerResponse configs = configsOf(table);
    Optional<String> schemaUser =
        configs.body().has("REALTIME")
            ? Optional.of(table + "_REALTIME")
            : Optional.ofNullable(schemaUsers.get(table));
    boolean wasGone = showsNoTable(configs);
    if (!wasGone) {
      pinot.deleteTable(table);
    }
    try {
      awaitLeftovers(table);
      if (schemaUser.isEmpty() && pinot.schema(table).isPresent()) {
        pinot.deleteSchema(table);
      }
    } catch (Refusal failure) {
      String remedy =
          schemaUser.isEmpty()
              ? " Its schema is left too. Run lakesync drop %s again to finish.".formatted(table)
              : "";
      throw new Refusal(
          "%s: the table is deleted, but the clean-up failed. %s%s"
              .formatted(table, failure.getMessage(), remedy),
          failure);
    }
    return (wasGone ? "the table was gone already, and what it left is now removed." : "dropped.")
        + schemaUser.map(" Its schema stays, because %s uses it."::formatted).orElse("");
  }

  private void awaitLeftovers(String table) throws InterruptedException {
    String path = ControllerClient.mirrorPath(table, "leftovers");
    for (int poll = 0; ; poll++) {
      List<String> servers =
          controller
              .read(controller.delete(path), DroppedTableLeftovers.class, "clean up after " + table)
              .servers();
      if (servers.isEmpty()) {
        return;
      }
      if (poll == MAX_POLLS) {
        throw new Refusal(
            "A minute later its segments are still on %s. Look in the logs there."
                .formatted(AbbreviatedNameList.of(servers)));
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private String mirrorNamed(String name) {
    // The controller would answer for the offline half.
    if (name.endsWith("_REALTIME")) {
      throw new Refusal(
          "%s names a realtime table, which is never a mirror. Delete it in Pinot's console."
              .formatted(name));
    }
    try {
      return rawName(controller.status(name).table());
    } catch (Refusal noMirror) {
      String table = rawName(name);
      if (showsNoTable(configsOf(table)) && hasSchema(table)) {
        return table;
      }
      throw noMirror;
    }
  }

  private boolean hasSchema(String table) {
    return pinot.schema(table).filter(s -> s.path("schemaName").asText().equals(table)).isPresent();
  }

  private ControllerResponse configsOf(String table) {
    return controller.get("/tables/" + encode(table));
  }

  /** Older Pinots answer for an unknown table with an empty object. */
  private static boolean showsNoTable(ControllerResponse configs) {
    return configs.notFound() || (configs.succeeded() && configs.body().isEmpty());
  }

  private static String rawName(String table) {
    return table.replaceFirst("_(OFFLINE|REALTIME)$", "");
  }
}
