package io.lakesync.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Sandbox;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the only mirror of a cluster takes up on the server, in the deep store and in ZooKeeper. It
 * keeps what queries need apart from the leftovers of earlier swaps, whose amount depends on how
 * fast the swaps come.
 */
final class MirrorFootprint {
  private static final String PROPERTY_STORE = "/" + Sandbox.CLUSTER + "/PROPERTYSTORE";
  private static final Pattern SEGMENT_NAME =
      Pattern.compile("lakesync_[0-9a-z]{14,}_(head|\\d+(_on_[0-9a-z]{14,}_\\d+)?)");

  private final MaskingCluster cluster;
  private final Mirror mirror;
  private final String segmentsPath;
  private final String lineagePath;
  private final Set<String> countedSegments = new HashSet<>();

  /**
   * One measurement.
   *
   * @param serverBytes without the leftovers, and so are those of the deep store
   * @param leftovers each trace of a segment that is neither live nor a live segment's base
   */
  record Sample(int liveSegments, long serverBytes, long deepStoreBytes, Set<String> leftovers) {
    String summary() {
      return "%s segments, %s bytes on the server's disk and %s in the deep store"
          .formatted(liveSegments, serverBytes, deepStoreBytes);
    }
  }

  MirrorFootprint(MaskingCluster cluster, Mirror mirror) {
    this.cluster = cluster;
    this.mirror = mirror;
    this.segmentsPath = PROPERTY_STORE + "/SEGMENTS/" + mirror.name() + "_OFFLINE";
    this.lineagePath = PROPERTY_STORE + "/SEGMENT_LINEAGE/" + mirror.name() + "_OFFLINE";
    countedSegments.addAll(recordedSegments());
  }

  Sample sample() {
    Set<String> live = mirror.liveSegments();
    Set<String> needed = new HashSet<>(live);
    needed.addAll(SegmentNames.basesOf(live));
    Set<String> leftovers = new TreeSet<>();
    recordedSegments().stream()
        .filter(name -> !needed.contains(name))
        .forEach(name -> leftovers.add("the record of " + name));
    read(lineagePath)
        .path("listFields")
        .forEachEntry(
            (entry, fields) ->
                Stream.of(fields.get(1).asText().split(",", -1))
                    .filter(name -> !needed.contains(name))
                    .forEach(name -> leftovers.add(name + " in the lineage entry " + entry)));
    return new Sample(
        live.size(),
        bytes(cluster.serverFolder(), live, leftovers),
        bytes(cluster.deepStore(), needed, leftovers),
        leftovers);
  }

  /** The size of a folder, but for the files of other segments, which it adds to the leftovers. */
  private static long bytes(Path folder, Set<String> needed, Set<String> leftovers) {
    return ClusterFiles.total(
        ClusterFiles.sizes(
            folder,
            file -> {
              Matcher name = SEGMENT_NAME.matcher(file.toString());
              boolean isLeftover = name.find() && !needed.contains(name.group());
              if (isLeftover) {
                leftovers.add(file.toString());
              }
              return !isLeftover;
            }));
  }

  /** The rows of the segments built since the last call. Call it after every commit. */
  long newlyBuiltRows() {
    long rows = 0;
    for (String segment : recordedSegments()) {
      if (!SegmentNames.isMasked(segment)
          && !SegmentNames.isHead(segment)
          && countedSegments.add(segment)) {
        JsonNode metadata = read(segmentsPath + "/" + segment).get("simpleFields");
        rows += metadata.get("segment.total.docs").asLong();
      }
    }
    return rows;
  }

  private List<String> recordedSegments() {
    JsonNode names = mirror.pinot().get("/zk/ls?path=" + segmentsPath);
    return names.valueStream().map(JsonNode::asText).toList();
  }

  private JsonNode read(String path) {
    return Json.parse(new String(mirror.pinot().download("/zk/get?path=" + path), UTF_8));
  }
}
