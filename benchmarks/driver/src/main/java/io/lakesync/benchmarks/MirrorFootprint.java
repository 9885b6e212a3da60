package io.lakesync.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Sandbox;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the only mirror of a cluster takes up on the server, in the deep store and in ZooKeeper. */
final class MirrorFootprint {
  private static final String PROPERTY_STORE = "/" + Sandbox.CLUSTER + "/PROPERTYSTORE";

  private final MaskingCluster cluster;
  private final Mirror mirror;
  private final String segmentsPath;
  private final String lineagePath;
  private final Set<String> countedSegments = new HashSet<>();

  MirrorFootprint(MaskingCluster cluster, Mirror mirror) {
    this.cluster = cluster;
    this.mirror = mirror;
    this.segmentsPath = PROPERTY_STORE + "/SEGMENTS/" + mirror.name() + "_OFFLINE";
    this.lineagePath = PROPERTY_STORE + "/SEGMENT_LINEAGE/" + mirror.name() + "_OFFLINE";
    countedSegments.addAll(recordedSegments());
  }

  /** Each measure's present value, by its name. */
  Map<String, Long> sample() {
    Map<Path, Long> deepStore = ClusterFiles.sizes(cluster.deepStore());
    Map<String, Long> sample = new LinkedHashMap<>();
    sample.put("live segments", (long) mirror.liveSegments().size());
    sample.put(
        "bytes on the server's disk",
        ClusterFiles.total(ClusterFiles.sizes(cluster.serverFolder())));
    sample.put("bytes in the deep store", ClusterFiles.total(deepStore));
    sample.put("files in the deep store", (long) deepStore.size());
    sample.put("segment records in ZooKeeper", (long) recordedSegments().size());
    sample.put("bytes of lineage", (long) read(lineagePath).toString().length());
    return sample;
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
