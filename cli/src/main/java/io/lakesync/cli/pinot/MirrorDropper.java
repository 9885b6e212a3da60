package io.lakesync.cli.pinot;

import static io.lakesync.cli.pinot.ControllerClient.encode;

import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.DroppedTableLeftovers;
import java.util.List;

/** Deletes mirrors from Pinot, with their schemas and all that Pinot would leave behind. */
public final class MirrorDropper {
  private static final long POLL_MILLIS = 250;
  private static final int MAX_POLLS = 240;

  private final ControllerClient controller;
  private final TableConfigAndSchemaClient pinot;
  private final List<String> tables;

  /**
   * Drops nothing yet.
   *
   * @throws Refusal unless each name is a mirror's, or that of a schema whose table is gone
   */
  public MirrorDropper(ControllerClient controller, List<String> names) {
    this.controller = controller;
    this.pinot = new TableConfigAndSchemaClient(controller);
    this.tables = names.stream().map(this::mirrorNamed).distinct().toList();
  }

  /** The mirrors, under the names that Pinot has for them. */
  public List<String> tables() {
    return tables;
  }

  /**
   * Drops one of them, waits until it is gone, and says what was done. If the table was gone
   * already, only LakeSync's own leftovers are removed: nothing shows whose the schema is.
   */
  public String drop(String table) throws InterruptedException {
    if (showsNoTable(configsOf(table))) {
      awaitLeftovers(table);
      return "Pinot has no such table. Anything that a mirror of this name left is now removed,"
          + " but the schema stays, since it may be someone else's. "
          + howToDeleteSchema(table);
    }
    pinot.deleteTable(table);
    boolean schemaInUse;
    try {
      schemaInUse = awaitLeftovers(table).schemaInUse();
    } catch (Refusal failure) {
      throw new Refusal(
          "%s: the table is deleted, but the clean-up failed, and its schema is left. %s Unless the table has a realtime half, run lakesync drop %s again."
              .formatted(table, failure.getMessage(), table),
          failure);
    }
    if (schemaInUse) {
      return "dropped. Its schema stays, because another table uses it.";
    }
    deleteSchema(table);
    return "dropped.";
  }

  private void deleteSchema(String table) {
    try {
      if (pinot.schema(table).isPresent()) {
        pinot.deleteSchema(table);
      }
    } catch (Refusal failure) {
      throw new Refusal(
          "%s: the table is deleted, but its schema is left. %s %s"
              .formatted(table, failure.getMessage(), howToDeleteSchema(table)),
          failure);
    }
  }

  private static String howToDeleteSchema(String table) {
    return "To delete it, use Pinot's console or DELETE /schemas/%s.".formatted(encode(table));
  }

  private DroppedTableLeftovers awaitLeftovers(String table) throws InterruptedException {
    String path = ControllerClient.mirrorPath(table, "leftovers");
    for (int poll = 0; ; poll++) {
      DroppedTableLeftovers leftovers =
          controller.read(
              controller.delete(path), DroppedTableLeftovers.class, "clean up after " + table);
      if (leftovers.servers().isEmpty()) {
        return leftovers;
      }
      if (poll == MAX_POLLS) {
        throw new Refusal(
            "A minute later its segments are still on %s. Look in the logs there."
                .formatted(AbbreviatedNameList.of(leftovers.servers())));
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private String mirrorNamed(String name) {
    // The controller would answer for the offline half.
    refuseRealtime(name);
    String found;
    try {
      found = controller.status(name).table();
    } catch (Refusal noMirror) {
      String table = rawName(name);
      if (showsNoTable(configsOf(table)) && hasSchema(table)) {
        return table;
      }
      throw noMirror;
    }
    // If only the realtime half has a task entry, the offline half is someone else's.
    refuseRealtime(found);
    return rawName(found);
  }

  private static void refuseRealtime(String name) {
    if (name.endsWith("_REALTIME")) {
      throw new Refusal(
          "%s names a realtime table, which is never a mirror. Delete it in Pinot's console."
              .formatted(name));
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
