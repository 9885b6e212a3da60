package io.lakesync.it.clusters;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.Json;
import io.lakesync.testing.Lazy;
import io.lakesync.testing.Pinot;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A cluster that cleans up within seconds, allows Groovy, and whose two minions can be killed. That
 * would disturb the tests on {@link Sandbox#shared}, so it is a cluster of its own.
 */
public record RestartableCluster(Path dir, ClusterProcess core, ClusterProcess minions) {
  private static final String GROOVY = "--set=controller.disable.ingestion.groovy=false";
  private static final Lazy<RestartableCluster> SHARED = new Lazy<>(RestartableCluster::start);

  /** Starts on first use. */
  public static RestartableCluster shared() {
    return SHARED.get();
  }

  public Pinot pinot() {
    return core.pinot();
  }

  private static RestartableCluster start() {
    Path dir = Checkout.folder("restartable");
    ClusterProcess core =
        new ClusterProcess(dir, "core", "1g", "zookeeper,controller,broker,server", List.of(GROOVY))
            .start();
    core.pinot()
        .post(
            "/cluster/configs",
            Json.of(Map.of("lakesync.graceSeconds", "1", "lakesync.tombstoneSeconds", "1")));
    List<String> options =
        List.of(
            "--zookeeper=" + core.address("zookeeper"),
            "--minions=2",
            "--set=zk.session.timeout=6000");
    return new RestartableCluster(
        dir, core, new ClusterProcess(dir, "minions", "1500m", "minion", options).start());
  }
}
