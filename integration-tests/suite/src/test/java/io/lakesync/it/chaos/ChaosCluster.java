package io.lakesync.it.chaos;

import static java.util.Objects.requireNonNull;

import io.lakesync.it.clusters.ClusterProcess;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * ZooKeeper, a broker, and two each of controllers, servers and minions, all in their own JVMs. It
 * has a second broker if brokers are to be killed, and a third server for rebalances to move to.
 */
final class ChaosCluster implements AutoCloseable {
  static final Duration SESSION = Duration.ofSeconds(4);

  /** The grace outlasts Pinot's limit on a query, and the tombstone outlasts a paused upload. */
  private static final Map<String, String> CONFIG =
      Map.of("lakesync.graceSeconds", "12", "lakesync.tombstoneSeconds", "30");

  final Path dir = Checkout.folder("chaos");
  private final List<ClusterProcess> all = new ArrayList<>();
  private final Map<Fault.Victim, List<ClusterProcess>> byRole = new EnumMap<>(Fault.Victim.class);
  private final ClusterProcess zookeeper;

  ChaosCluster(List<Fault> faults) {
    zookeeper = new ClusterProcess(dir, "zookeeper", "256m", "zookeeper", List.of()).start();
    all.add(zookeeper);
    List<ClusterProcess> controllers = add(Fault.Victim.CONTROLLER, 2);
    controllers.get(0).start().pinot().post("/cluster/configs", Json.of(CONFIG));
    Stream.of(
            List.of(controllers.get(1)),
            add(Fault.Victim.BROKER, faults.contains(Fault.KILL_BROKER) ? 2 : 1),
            add(Fault.Victim.SERVER, faults.contains(Fault.REBALANCE) ? 3 : 2),
            add(Fault.Victim.MINION, 2))
        .flatMap(List::stream)
        .map(member -> CompletableFuture.runAsync(member::start, task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  List<ClusterProcess> members(Fault.Victim role) {
    return requireNonNull(byRole.get(role));
  }

  List<String> brokerUrls() {
    return members(Fault.Victim.BROKER).stream().map(b -> "http://" + b.address("broker")).toList();
  }

  @Override
  public void close() {
    all.forEach(ClusterProcess::close);
  }

  private List<ClusterProcess> add(Fault.Victim victim, int count) {
    String role = victim.name().toLowerCase(Locale.ROOT);
    List<String> options =
        List.of(
            "--set=zk.session.timeout=" + SESSION.toMillis(),
            "--zookeeper=" + zookeeper.address("zookeeper"));
    List<ClusterProcess> members =
        Stream.of("-a", "-b", "-c")
            .limit(count)
            .map(suffix -> new ClusterProcess(dir, role + suffix, "384m", role, options))
            .toList();
    byRole.put(victim, members);
    all.addAll(members);
    return members;
  }
}
