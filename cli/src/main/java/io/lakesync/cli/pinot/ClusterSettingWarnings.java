package io.lakesync.cli.pinot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.lakesync.core.Refusal;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Finds the cluster settings that would surprise a mirror's user, and words a notice for each. */
public record ClusterSettingWarnings(ControllerClient controller) {
  private static final int QUERY_ATTEMPTS = 10;
  private static final Duration QUERY_PAUSE = Duration.ofMillis(200);

  /** What keeps a mirror's schedule from running on this cluster, if anything does. */
  public Optional<String> whyNoSchedule(String name) {
    ControllerResponse status = controller.get(ControllerClient.mirrorPath(name, "status"));
    if (status.notFound() && !status.body().has("message")) {
      return Optional.of(controller.pluginMissing());
    }
    if (controller.get("/tasks/scheduler/information").notFound()) {
      return Optional.of(
          "This controller's task scheduler is off, so the table syncs only when asked. Set"
              + " controller.task.scheduler.enabled=true, and restart the controller.");
    }
    return Optional.empty();
  }

  /**
   * A notice if the brokers support null handling but have it off by default. Only a query reveals
   * that setting: the sum of no rows is null with null handling, and 0 without.
   */
  public Optional<String> nullHandlingNotice(String name) {
    String database = ControllerClient.databaseOf(name).orElse("default").replace("'", "''");
    // The broker itself sees that no row has this id. On 1 = 0, Pinot 0.11 logs an exception.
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

  /**
   * The first value of a query's result, or a missing node. It retries, since brokers take a moment
   * to learn of a new table.
   */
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
}
