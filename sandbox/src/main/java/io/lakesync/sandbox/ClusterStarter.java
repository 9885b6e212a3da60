package io.lakesync.sandbox;

import java.net.URLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.pinot.spi.services.ServiceStartable;

/** Starts the roles that this process runs, in the order that Pinot needs. */
final class ClusterStarter {
  // Pinot's instances stop some of their parts when they are garbage-collected.
  private final List<ServiceStartable> running = new ArrayList<>();
  private Optional<String> controller = Optional.empty();

  /** Returns once every role is serving, with the address to show to the user. */
  String start(SandboxOptions options, SandboxFolder folder) throws Exception {
    LoopbackBinding.replaceAnyAddress();
    // One role's class-path scan would otherwise close a cached jar that another is reading.
    URLConnection.setDefaultUseCaches("jar", false);
    // Helix reads this as a system property only.
    System.setProperty("zk.session.timeout", Integer.toString(options.sessionTimeoutMillis()));
    PortAllocator ports = new PortAllocator(folder.resolve("ports.properties"));
    boolean hasController = options.count(ClusterRole.CONTROLLER) > 0;
    int controllerPort = hasController ? ports.claim("controller", options.port()) : 0;
    String zookeeper = LoopbackBinding.HOST + ":" + startZooKeeper(options, folder, ports);
    PinotInstanceFactory instances =
        new PinotInstanceFactory(folder, ports, zookeeper, options.settings());
    List<Callable<ServiceStartable>> members = members(options, instances);
    if (hasController) {
      running.add(instances.controller(controllerPort).call());
    } else if (!members.isEmpty()) {
      ClusterSetupWaiter.awaitCluster(zookeeper, PinotInstanceFactory.CLUSTER);
    }
    startTogether(members);
    controller =
        Optional.of("http://" + LoopbackBinding.HOST + ":" + controllerPort)
            .filter(url -> hasController);
    return controller.map("Query console: %s/#/query"::formatted).orElse("ZooKeeper: " + zookeeper);
  }

  /** The address of LakeSync's status page, once a controller has started. */
  Optional<String> statusPage() {
    return controller.map(url -> url + "/lakesync.html");
  }

  private static int startZooKeeper(
      SandboxOptions options, SandboxFolder folder, PortAllocator ports) throws Exception {
    if (options.count(ClusterRole.ZOOKEEPER) == 0) {
      return options.zookeeperPort().orElseThrow();
    }
    int port = ports.claim("zookeeper", options.zookeeperPort().orElse(0));
    boolean wholeCluster = options.roles().size() == ClusterRole.values().length;
    EmbeddedZooKeeper.start(
        folder.resolve("zookeeper"), port, options.sessionTimeoutMillis(), wholeCluster);
    return port;
  }

  private static List<Callable<ServiceStartable>> members(
      SandboxOptions options, PinotInstanceFactory instances) throws Exception {
    List<Callable<ServiceStartable>> members = new ArrayList<>();
    if (options.count(ClusterRole.BROKER) > 0) {
      members.add(instances.broker());
    }
    for (int number = 1; number <= options.count(ClusterRole.SERVER); number++) {
      members.add(instances.server(number, options.masks()));
    }
    for (int number = 1; number <= options.count(ClusterRole.MINION); number++) {
      members.add(instances.minion(number));
    }
    return members;
  }

  private void startTogether(List<Callable<ServiceStartable>> members) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<ServiceStartable> member : threads.invokeAll(members)) {
        running.add(member.get());
      }
    } finally {
      threads.shutdown();
    }
  }
}
