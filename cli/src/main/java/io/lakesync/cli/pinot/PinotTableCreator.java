package io.lakesync.cli.pinot;

import static io.lakesync.cli.pinot.ControllerClient.encode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.lakesync.core.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** A cluster's tables and schemas. Nothing here changes one that it did not make. */
public record PinotTableCreator(ControllerClient controller) {
  private static final int QUERY_ATTEMPTS = 10;
  private static final Duration QUERY_PAUSE = Duration.ofMillis(200);

  /** Refuses a name that a table or a schema has, in any letter case. */
  public void requireFree(String name) {
    if (exists(name)) {
      throw new Refusal(
          "Pinot already has a table named " + name + ". Choose another --name, or delete it.");
    }
    if (controller.get("/schemas/" + encode(name)).succeeded()) {
      throw new Refusal(
          "Pinot already has a schema named " + name + ". Choose another --name, or delete it.");
    }
  }

  /** Creates the schema and then the table, and takes the schema back if the table fails. */
  public void create(String name, JsonNode schema, JsonNode config) {
    controller.require(controller.post("/schemas?override=false", schema), "take the schema");
    try {
      controller.require(controller.post("/tables", config), "take the table config");
    } catch (Refusal failure) {
      try {
        // The table may have been made although its answer was lost.
        if (!exists(name)) {
          controller.require(controller.delete("/schemas/" + encode(name)), "delete the schema");
        }
      } catch (Refusal again) {
        throw new Refusal(
            failure.getMessage() + " Delete the schema " + name + " before you try again.", again);
      }
      throw failure;
    }
  }

  /** What keeps a mirror's schedule from running on this cluster, if anything does. */
  public Optional<String> whyNoSchedule(String name) {
    ControllerResponse status = controller.get(ControllerClient.mirrorPath(name, "status"));
    if (status.notFound() && !status.body().has("message")) {
      return Optional.of(pluginMissing());
    }
    if (controller.get("/tasks/scheduler/information").notFound()) {
      return Optional.of(
          "This controller's task scheduler is off, so the table syncs only when asked. Set"
              + " controller.task.scheduler.enabled=true, and restart the controller.");
    }
    return Optional.empty();
  }

  /**
   * A notice if the brokers could skip nulls but do not by default. Only a query shows a broker's
   * setting: the sum of no rows is null with null handling, and 0 without.
   */
  public Optional<String> whyNullsCount(String name) {
    String database = databaseOf(name).orElse("default").replace("'", "''");
    // A broker sees by itself that no row has this id. On 1 = 0, that of 0.11 logs an exception.
    String sum =
        "SET database = '%s'; SELECT SUM(1) FROM \"%s\" WHERE \"$docId\" = 0.5"
            .formatted(database, name.replace("\"", "\"\""));
    if (firstValue("SET enableNullHandling = true; " + sum).isNull()
        && firstValue(sum).isNumber()) {
      return Optional.of(
          "This cluster has query null handling off, so MIN, AVG, COUNT and filters take a null for"
              + " its column's default. Set pinot.broker.query.enable.null.handling=true on the"
              + " brokers, or start a query with SET enableNullHandling=true;");
    }
    return Optional.empty();
  }

  /** A missing node if there is no answer. Brokers take a moment to learn of a new table. */
  private JsonNode firstValue(String sql) {
    for (int attempt = 0; attempt < QUERY_ATTEMPTS; attempt++) {
      try {
        return controller.query(sql).at("/rows/0/0");
      } catch (Refusal notYetOrNotAllowed) {
        LockSupport.parkNanos(QUERY_PAUSE.toNanos());
      }
    }
    return MissingNode.getInstance();
  }

  /** Why the controller has no status endpoint, which is a refusal if it is no controller. */
  String pluginMissing() {
    names(controller.get("/tables"));
    return ("The LakeSync plugin is not installed on the controller at %s, or is too old. Put"
            + " pinot-lakesync.jar in the plugins folder of every controller and minion, and"
            + " restart them.")
        .formatted(controller);
  }

  private boolean exists(String name) {
    ControllerResponse list =
        databaseOf(name).map(controller::tablesOf).orElseGet(() -> controller.get("/tables"));
    return names(list).stream().anyMatch(name::equalsIgnoreCase);
  }

  private static Optional<String> databaseOf(String name) {
    return name.contains(".")
        ? Optional.of(name.substring(0, name.indexOf('.')))
        : Optional.empty();
  }

  private List<String> names(ControllerResponse answer) {
    JsonNode names = answer.body().path("tables");
    if (answer.status() >= 500) {
      controller.require(answer, "list its tables");
    }
    if (!names.isArray()) {
      throw new Refusal(
          controller + " is not a Pinot controller. Give the address of Pinot's web console.");
    }
    return names.valueStream().map(JsonNode::asText).toList();
  }
}
