package io.lakesync.it.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;

/** What an operator does to a table. A request that a struck controller drops is sent again. */
final class AdminRequests {
  private static final String INDEXES =
      """
      {"invertedIndexColumns": %1$s, "rangeIndexColumns": %1$s, "bloomFilterColumns": %1$s}
      """;

  private final Supplier<Mirror> mirror;
  private boolean indexed;

  AdminRequests(Supplier<Mirror> mirror) {
    this.mirror = mirror;
  }

  void saveTableConfig() {
    ask(table -> table.edit(unchanged -> {}));
  }

  /** With {@code forceDownload}, servers fetch each segment from the deep store again. */
  void reload(boolean forceDownload) {
    String request = "/reload?type=OFFLINE&forceDownload=" + forceDownload;
    ask(table -> table.pinot().post("/segments/" + table.name() + request, ""));
  }

  /** Adds indexes to the table config and removes them, in turn. True if it has them now. */
  boolean toggleIndexes() {
    indexed = !indexed;
    String indexes = INDEXES.formatted(indexed ? "[\"amount\"]" : "[]");
    ask(table -> table.edit(config -> config.configure("/tableIndexConfig", indexes)));
    return indexed;
  }

  /** Takes one server that has segments out of the tenant, puts the others in, and names it. */
  String startRebalance(Random random) {
    List<String> servers =
        ask(table -> table.pinot().get("/instances"))
            .get("instances")
            .valueStream()
            .map(JsonNode::asText)
            .filter(name -> name.startsWith("Server_"))
            .sorted()
            .toList();
    List<String> inUse = servers.stream().filter(this::hasSegments).toList();
    String leaving = inUse.get(random.nextInt(inUse.size()));
    servers.stream().filter(s -> !s.equals(leaving)).forEach(s -> tag(s, "DefaultTenant_OFFLINE"));
    tag(leaving, "spare_OFFLINE");
    // An earlier request that a paused controller held can start a job at any time.
    Eventually.holds(
        "Pinot takes the rebalance",
        () -> {
          JsonNode answer =
              ask(
                  table -> {
                    endRebalance();
                    return table.pinot().post(rebalance(table), "");
                  });
          return !answer.path("status").asText().equals("FAILED");
        });
    return leaving;
  }

  boolean hasSegments(String server) {
    return ask(table -> table.pinot().get("/tables/" + table.name() + "/idealstate"))
            .findValue(server)
        != null;
  }

  /** Pinot 1.x takes no rebalance while it has a record of one, as of one whose controller died. */
  void endRebalance() {
    if (PinotHome.given().isPresent()) {
      ask(
          table -> {
            table.pinot().delete(rebalance(table));
            return table;
          });
    }
  }

  private void tag(String server, String tag) {
    ask(table -> table.pinot().put("/instances/" + server + "/updateTags?tags=" + tag, ""));
  }

  private static String rebalance(Mirror table) {
    return "/tables/" + table.name() + "/rebalance?type=OFFLINE";
  }

  private <T> T ask(Function<Mirror, T> request) {
    AtomicReference<T> answer = new AtomicReference<>();
    Eventually.holds(
        "a controller takes the request",
        () -> {
          try {
            answer.set(request.apply(mirror.get()));
            return true;
          } catch (UncheckedIOException | Pinot.Rejected justStruck) {
            return false;
          }
        });
    return answer.get();
  }
}
