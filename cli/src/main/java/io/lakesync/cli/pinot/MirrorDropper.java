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
  private final List<String> tables;

  /** For each schema that a table of another name uses, that table. Old Pinots allow this. */
  private final Map<String, String> schemaUsers = new HashMap<>();

  /**
   * Drops nothing yet.
   *
   * @throws Refusal unless each name is a mirror's
   */
  public MirrorDropper(ControllerClient controller, List<String> names) {
    this.controller = controller;
    this.tables = names.stream().map(name -> mirrorNamed(controller, name)).distinct().toList();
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

  /** Drops one of them, waits until it is gone, and says what was done. */
  public String drop(String table) throws InterruptedException {
    TableConfigAndSchemaClient pinot = new TableConfigAndSchemaClient(controller);
    Optional<String> schemaUser =
        controller.get("/tables/" + encode(table)).body().has("REALTIME")
            ? Optional.of(table + "_REALTIME")
            : Optional.ofNullable(schemaUsers.get(table));
    pinot.deleteTable(table);
    if (schemaUser.isEmpty() && pinot.schema(table).isPresent()) {
      pinot.deleteSchema(table);
    }
    awaitLeftovers(table);
    return "dropped."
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
            "%s: dropped, but a minute later its segments are still on %s. Look in the logs there."
                .formatted(table, AbbreviatedNameList.of(servers)));
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private static String mirrorNamed(ControllerClient controller, String name) {
    // The controller would answer for the offline half.
    if (name.endsWith("_REALTIME")) {
      throw new Refusal(
          "%s names a realtime table, which is never a mirror. Delete it in Pinot's console."
              .formatted(name));
    }
    return rawName(controller.status(name).table());
  }

  private static String rawName(String table) {
    return table.replaceFirst("_(OFFLINE|REALTIME)$", "");
  }
}
