package io.lakesync.it.upgrade;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.SparkColumn;
import io.lakesync.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One mirror in an upgrade fixture: its source, and all that a release stored for it in Pinot.
 *
 * @param folder its folder in the fixture, named as the table is
 * @param scratch an empty folder, for a source that is local
 */
record StoredMirror(Path folder, Path scratch) {
  /** The source's files at the time of the release's last sync. */
  static final String SOURCE = "source";

  /** The files that one more commit adds or changes. */
  static final String LATER_COMMIT = "later-commit";

  static final String DEEP_STORE = "deep-store";
  static final String ROWS = "rows.json";
  static final String LATER_ROWS = "later-rows.json";

  /** The source's URI, the time of recording, the live segments and the ZooKeeper nodes. */
  static final String STATE = "state.json";

  /**
   * Stands for the URI of a local source. A Delta version is known by its commit file's time, which
   * a local copy can keep and an upload to S3 cannot.
   */
  static final String LOCAL_FOLDER = "<folder>";

  static final String CLUSTER = "/" + Sandbox.CLUSTER;
  static final String LEDGERS = "/PROPERTYSTORE/LAKESYNC/";

  /** How long the cluster seems to have been down: over the grace period of replaced segments. */
  private static final Duration DOWNTIME = Duration.ofMinutes(3);

  /**
   * Epoch milliseconds. A lineage entry's, a thousand years ahead, have one more digit. An id that
   * starts with a time stays as it is.
   */
  private static final Pattern TIME = Pattern.compile("\\b\\d{13,14}\\b(?!-)");

  /** What differs from one cluster to the next, by the placeholder that stands for it. */
  static Map<String, String> addresses(Pinot pinot, S3Front s3) {
    String server =
        pinot
            .get("/instances")
            .get("instances")
            .valueStream()
            .map(JsonNode::asText)
            .filter(instance -> instance.startsWith("Server_"))
            .findFirst()
            .orElseThrow();
    return Map.of("<controller>", pinot.url(), "<server>", server, "<s3>", s3.endpoint());
  }

  String name() {
    return folder.getFileName().toString();
  }

  /** What Spark reads from the source. */
  Rows rows() {
    return rows(ROWS);
  }

  /** What Spark reads after {@link #commit}. */
  Rows laterRows() {
    return rows(LATER_ROWS);
  }

  /** The segments that the release's queries got rows from. */
  List<String> dataSegments() {
    return json(STATE).get("dataSegments").valueStream().map(JsonNode::asText).toList();
  }

  /** The release's answer at one of the mirror's endpoints. */
  JsonNode answer(String endpoint) {
    return json(STATE).get(endpoint);
  }

  /** Makes the source's one further commit. */
  void commit() {
    copyToSource(folder.resolve(LATER_COMMIT));
  }

  /**
   * Writes it straight into the cluster's deep store and ZooKeeper, so that no code of today's has
   * a say in it. Returns once the server has the segments and the broker routes to them.
   */
  Mirror restore(Sandbox sandbox, S3Front s3) {
    Pinot pinot = sandbox.pinot();
    String table = name() + "_OFFLINE";
    copyToSource(folder.resolve(SOURCE));
    json(STATE)
        .path("modified")
        .forEachEntry(
            (name, time) ->
                Unchecked.run(
                    () ->
                        Files.setLastModifiedTime(
                            scratch.resolve(name), FileTime.fromMillis(time.asLong()))));
    copy(folder.resolve(DEEP_STORE), sandbox.deepStore().resolve(name()));
    JsonNode nodes = nodes(addresses(pinot, s3));
    put(pinot, nodes, false);
    await(
        table + " is online",
        () ->
            pinot
                .get("/tables/" + name() + "/externalview")
                .path("OFFLINE")
                .equals(nodes.get("/IDEALSTATES/" + table).get("mapFields")));
    // Clean-up begins once a table has a ledger, and must not meet a table that is half there.
    put(pinot, nodes, true);
    pinot.post("/tables/" + table + "/rebuildBrokerResourceFromHelixTags", "");
    Mirror mirror = pinot.mirror(name());
    await("the broker has " + table, () -> !mirror.dataSegments().isEmpty());
    return mirror;
  }

  /** Pinot rejects requests about a table until it has learnt of it. */
  private static void await(String what, BooleanSupplier condition) {
    Eventually.holds(
        what,
        () -> {
          try {
            return condition.getAsBoolean();
          } catch (Pinot.Rejected notYet) {
            return false;
          }
        });
  }

  private static void put(Pinot pinot, JsonNode nodes, boolean ledger) {
    nodes
        .propertyStream()
        .filter(node -> node.getKey().startsWith(LEDGERS) == ledger)
        .forEach(node -> pinot.put("/zk/put?path=" + CLUSTER + node.getKey(), node.getValue()));
  }

  /** Times move with the clock, so that the state is equally old whenever the test runs. */
  private JsonNode nodes(Map<String, String> addresses) {
    JsonNode state = json(STATE);
    long shift = System.currentTimeMillis() - DOWNTIME.toMillis() - state.get("recorded").asLong();
    String text =
        TIME.matcher(state.get("nodes").toString())
            .replaceAll(time -> Long.toString(Long.parseLong(time.group()) + shift));
    for (Map.Entry<String, String> address : addresses.entrySet()) {
      text = text.replace(address.getKey(), address.getValue());
    }
    return Json.parse(text.replace(LOCAL_FOLDER, scratch.toString()));
  }

  private void copyToSource(Path files) {
    String uri = json(STATE).get("uri").asText();
    if (uri.equals(LOCAL_FOLDER)) {
      copy(files, scratch);
    } else {
      S3Server.shared().upload(files, uri);
    }
  }

  private static void copy(Path from, Path to) {
    for (Path file : Checkout.files(from)) {
      Path copy = to.resolve(from.relativize(file).toString());
      Unchecked.run(() -> Files.createDirectories(copy.getParent()));
      Unchecked.run(() -> Files.copy(file, copy));
    }
  }

  /** The fixtures' columns hold whole numbers and strings alone. */
  private Rows rows(String file) {
    JsonNode stored = json(file);
    return new Rows(
        stored
            .get("columns")
            .valueStream()
            .map(column -> new SparkColumn(column.get("name").asText(), column.get("type")))
            .toList(),
        stored.get("rows").valueStream().map(StoredMirror::row).toList());
  }

  private static Map<String, @Nullable Object> row(JsonNode stored) {
    Map<String, @Nullable Object> row = new TreeMap<>();
    stored.forEachEntry(
        (column, value) -> row.put(column, value.isNumber() ? value.asLong() : value.textValue()));
    return row;
  }

  private JsonNode json(String file) {
    return Json.parse(Unchecked.get(() -> Files.readString(folder.resolve(file))));
  }
}
