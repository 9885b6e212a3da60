package io.lakesync.it.masks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.clusters.RestartableCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.MaskedName;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIf;
import org.junit.jupiter.api.parallel.ResourceLock;

/** A stock server passes for one that has masks, so the minion and the controller make one. */
@DisabledIf("io.lakesync.testing.PinotHome#sandboxHasMasks")
@ResourceLock(Locks.RESTARTABLE_CLUSTER)
class UnloadableMaskIT {
  private static final String CLUSTER = "/" + Sandbox.CLUSTER;

  private final Pinot pinot = RestartableCluster.shared().pinot();
  private final KernelTable source = new KernelTable();
  private final String server =
      pinot
          .get("/instances")
          .get("instances")
          .valueStream()
          .map(JsonNode::asText)
          .filter(name -> name.startsWith("Server_"))
          .findFirst()
          .orElseThrow();
  private final String announcement = CLUSTER + "/PROPERTYSTORE/LAKESYNC_SERVERS/" + server;

  @BeforeEach
  void announceMasks() {
    byte[] live = pinot.download("/zk/get?path=" + CLUSTER + "/LIVEINSTANCES/" + server);
    String session = Json.parse(new String(live, UTF_8)).at("/simpleFields/SESSION_ID").asText();
    pinot.put(
        "/zk/put?path=" + announcement,
        Json.of(Map.of("id", server, "simpleFields", Map.of("session", session, "obstacle", ""))));
  }

  @AfterEach
  void withdrawAnnouncement() {
    pinot.delete("/zk/delete?path=" + announcement);
  }

  @Test
  void aMaskThatNoServerLoadsGivesWayToARebuild() {
    DataFile file = source.append(1, 100).get(0);
    try (Mirror mirror = pinot.create(source.definition()).sync()) {
      String base = mirror.segmentWhere("id = 1");
      Checksum before = source.checksum();
      source.commit(List.of(file.without(1)), List.of(file));

      MirrorInternals internals = new MirrorInternals(mirror);
      Set<MaskedName> masks = new HashSet<>();
      Eventually.holds(
          "queries see the delete",
          () -> {
            mirror.trigger();
            masks.addAll(MaskedName.among(internals.assigned()));
            Checksum answer = mirror.checksum(KernelTable.SUMMED);
            assertThat(answer).isIn(before, source.checksum());
            return answer.equals(source.checksum());
          });
      assertThat(masks).extracting(MaskedName::base).containsExactly(base);
      assertThat(mirror.maskedSegments()).isEmpty();
    }
  }
}
