package io.lakesync.it.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.MaskedName;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What a mirror keeps in Pinot beyond what queries see. */
public record MirrorInternals(Mirror mirror) {
  private static final String CLUSTER = "/LakeSyncSandbox";
  private static final String STORE = CLUSTER + "/PROPERTYSTORE";
  private static final int TIMESTAMP_FIELD = 3;

  /** The size of a tree in ZooKeeper. */
  public record Size(int nodes, long bytes) {}

  /** The segments that are assigned to servers, live or hidden. */
  public Set<String> segments() {
    JsonNode answer = mirror.pinot().get("/segments/" + mirror.name() + "?type=OFFLINE");
    return answer.at("/0/OFFLINE").valueStream().map(JsonNode::asText).collect(Collectors.toSet());
  }

  /** The segments in the table's ideal state. */
  public Set<String> assigned() {
    JsonNode ideal = mirror.pinot().get("/tables/" + mirror.name() + "/idealstate");
    return ideal.get("OFFLINE").propertyStream().map(Map.Entry::getKey).collect(Collectors.toSet());
  }

  /** The names of the table's files in the local deep store of the cluster in this folder. */
  public Set<String> deepStoreFiles(Path clusterFolder) {
    String[] names = clusterFolder.resolve("deep.store").resolve(mirror.name()).toFile().list();
    return names == null ? Set.of() : Set.of(names);
  }

  /**
   * The deep store files and segment metadata that belong neither to an assigned segment nor to the
   * base of one.
   */
  public Set<String> unreferenced(Path clusterFolder) {
    Set<String> referenced = new HashSet<>(assigned());
    MaskedName.among(referenced).forEach(masked -> referenced.add(masked.base()));
    Set<String> found = new TreeSet<>();
    deepStoreFiles(clusterFolder).stream()
        .filter(file -> !referenced.contains(file.replaceFirst("\\.rows$", "")))
        .forEach(file -> found.add("the file " + file));
    children(STORE + "/SEGMENTS/" + table()).stream()
        .filter(segment -> !referenced.contains(segment))
        .forEach(segment -> found.add("the metadata of " + segment));
    return found;
  }

  /** The ids of the lineage's entries. */
  public List<String> lineage() {
    return read(lineagePath()).path("listFields").propertyStream().map(Map.Entry::getKey).toList();
  }

  /** The swaps that have a stored plan. */
  public List<String> plans() {
    return children(STORE + "/LAKESYNC/" + table() + "/plans");
  }

  /** The states of the cluster's Helix jobs of the mirror's task type. */
  public List<String> jobs() {
    String type = mirror.status().get("taskType").asText();
    JsonNode states = mirror.pinot().get("/tasks/" + type + "/taskstates");
    return states.valueStream().map(JsonNode::asText).toList();
  }

  /** Whether any job in Helix has a task of this table. */
  public boolean hasJobs() {
    String configs = CLUSTER + "/CONFIGS/RESOURCE";
    return children(configs).stream()
        .map(job -> unlessDeleted(() -> read(configs + "/" + job)))
        .anyMatch(config -> config.toString().contains('"' + table() + '"'));
  }

  /** Whether LakeSync has any state of this table in ZooKeeper. */
  public boolean hasState() {
    return children(STORE + "/LAKESYNC").contains(table());
  }

  /** Waits until those jobs have all ended, well or not. */
  public void awaitJobs() {
    Eventually.holds("every job ends", () -> Set.of("COMPLETED", "FAILED").containsAll(jobs()));
  }

  /**
   * Waits until a dropped table's name can be used again. Helix may write the table's external view
   * once more after the drop, and an idle cluster then keeps it, so that is removed by hand.
   */
  public void awaitGone() {
    Instant patience = Instant.now().plusSeconds(5);
    Eventually.holds(
        "the table's name is free",
        () -> {
          boolean listed = children(CLUSTER + "/EXTERNALVIEW").contains(table());
          if (listed && Instant.now().isAfter(patience)) {
            mirror.pinot().delete("/zk/delete?path=" + CLUSTER + "/EXTERNALVIEW/" + table());
          }
          return !listed;
        });
  }

  /** All that the cluster has in ZooKeeper. */
  public Size zooKeeper() {
    return sizeBelow(CLUSTER);
  }

  /** Makes the table's lineage entries and segments look as they will after this time. */
  public void age(Duration time) {
    JsonNode lineage = read(lineagePath());
    for (JsonNode entry : lineage.get("listFields")) {
      ((ArrayNode) entry).set(TIMESTAMP_FIELD, earlier(entry.get(TIMESTAMP_FIELD), time));
    }
    write(lineagePath(), lineage);
    for (String segment : segments()) {
      String path = STORE + "/SEGMENTS/" + table() + "/" + segment;
      JsonNode metadata = read(path);
      ObjectNode fields = metadata.withObject("/simpleFields");
      for (String field : List.of("segment.creation.time", "segment.push.time")) {
        fields.put(field, earlier(fields.get(field), time));
      }
      write(path, metadata);
    }
  }

  /** Enables or disables the table as Pinot does, whose endpoint for it differs by version. */
  public void setEnabled(boolean enabled) {
    String path = CLUSTER + "/IDEALSTATES/" + table();
    JsonNode ideal = read(path);
    ideal.withObject("/simpleFields").put("HELIX_ENABLED", Boolean.toString(enabled));
    write(path, ideal);
  }

  /** Ends the queue with a job that has no config, as a controller's stale clean-up leaves one. */
  public void enqueueJobWithoutConfig() {
    String queue = "TaskQueue_" + mirror.status().get("taskType").asText();
    String path = CLUSTER + "/CONFIGS/RESOURCE/" + queue;
    JsonNode config = read(path);
    ObjectNode dag = (ObjectNode) Json.parse(config.at("/simpleFields/Dag").asText());
    String job = queue + "_Task_lost_" + System.currentTimeMillis();
    for (JsonNode node : dag.get("allNodes")) {
      if (dag.get("parentsToChildren").path(node.asText()).isEmpty()) {
        dag.withObject("/parentsToChildren").putArray(node.asText()).add(job);
        dag.withObject("/childrenToParents").putArray(job).add(node);
      }
    }
    dag.withArray("/allNodes").add(job);
    ((ObjectNode) config.get("simpleFields")).put("Dag", dag.toString());
    write(path, config);
  }

  private static String earlier(JsonNode millis, Duration time) {
    return Long.toString(millis.asLong() - time.toMillis());
  }

  private Size sizeBelow(String path) {
    int nodes = 0;
    long bytes = 0;
    for (Map.Entry<String, JsonNode> child : unlessDeleted(() -> list("lsl", path)).properties()) {
      Size below =
          child.getValue().path("numChildren").asInt() > 0
              ? sizeBelow(path + "/" + child.getKey())
              : new Size(0, 0);
      nodes += 1 + below.nodes();
      bytes += child.getValue().path("dataLength").asLong() + below.bytes();
    }
    return new Size(nodes, bytes);
  }

  /** An empty object if a clean-up has deleted the node since its parent was listed. */
  private static JsonNode unlessDeleted(Supplier<JsonNode> request) {
    try {
      return request.get();
    } catch (Pinot.Rejected e) {
      if (String.valueOf(e.getMessage()).contains(") 404: ")) {
        return Json.object();
      }
      throw e;
    }
  }

  private List<String> children(String path) {
    return list("ls", path).valueStream().map(JsonNode::asText).toList();
  }

  private JsonNode list(String how, String path) {
    return mirror.pinot().get("/zk/" + how + "?path=" + URLEncoder.encode(path, UTF_8));
  }

  private JsonNode read(String path) {
    return Json.parse(new String(mirror.pinot().download("/zk/get?path=" + path), UTF_8));
  }

  private void write(String path, JsonNode record) {
    mirror.pinot().put("/zk/put?path=" + path, record);
  }

  private String lineagePath() {
    return STORE + "/SEGMENT_LINEAGE/" + table();
  }

  private String table() {
    return mirror.name() + "_OFFLINE";
  }
}
