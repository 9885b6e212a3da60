package io.lakesync.sandbox;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.pinot.broker.broker.helix.HelixBrokerStarter;
import org.apache.pinot.controller.ControllerStarter;
import org.apache.pinot.core.util.ListenerConfigUtil;
import org.apache.pinot.minion.BaseMinionStarter;
import org.apache.pinot.server.starter.helix.HelixServerStarter;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.services.ServiceStartable;

/**
 * Configures Pinot's instances. Each method reserves an instance's ports, and returns a call that
 * starts it.
 */
record PinotInstanceFactory(
    SandboxFolder folder, PortAllocator ports, String zookeeper, Map<String, String> overrides) {
  static final String CLUSTER = "LakeSyncSandbox";

  Callable<ServiceStartable> controller(int port) {
    Map<String, Object> settings = listener("controller", port);
    settings.put("controller.zk.str", zookeeper);
    settings.put("controller.helix.cluster.name", CLUSTER);
    settings.put("controller.host", LoopbackBinding.HOST);
    settings.put("controller.vip.host", LoopbackBinding.HOST);
    settings.put("controller.vip.port", Integer.toString(port));
    settings.put("controller.data.dir", folder.deepStore().toUri().toString());
    settings.put("controller.local.temp.dir", path("controller"));
    settings.put("controller.task.scheduler.enabled", "true");
    return starter(ControllerStarter::new, settings);
  }

  Callable<ServiceStartable> broker() throws IOException {
    Map<String, Object> settings = listener("pinot.broker.client", ports.claim("broker"));
    settings.put("pinot.broker.hostname", LoopbackBinding.HOST);
    settings.put("pinot.broker.query.enable.null.handling", "true");
    return starter(HelixBrokerStarter::new, settings);
  }

  Callable<ServiceStartable> server(int number, boolean masks) throws IOException {
    String name = "server-" + number;
    Map<String, Object> settings = listener("pinot.server.adminapi", ports.claim(name + "-admin"));
    settings.put("pinot.server.netty.host", LoopbackBinding.HOST);
    settings.put("pinot.server.netty.port", Integer.toString(ports.claim(name)));
    settings.put("pinot.server.grpc.enable", "false");
    settings.put("pinot.server.instance.dataDir", path(name + "/index"));
    settings.put("pinot.server.instance.segmentTarDir", path(name + "/tar"));
    if (masks && serversCanMask()) {
      settings.put(
          "pinot.server.instance.table.data.manager.provider.class",
          "io.lakesync.server.MaskingTableDataManagerProvider");
      settings.put(
          "pinot.server.query.executor.plan.maker.class", "io.lakesync.server.MaskingPlanMaker");
    } else {
      // Otherwise a 1.x server reports no error when a query asks for a segment that a rebalance
      // has just moved.
      settings.put("pinot.server.instance.table.deleted.segments.cache.size", "0");
    }
    settings.put("pinot.server.startup.serviceStatusCheckIntervalMs", "100");
    return starter(HelixServerStarter::new, settings);
  }

  Callable<ServiceStartable> minion(int number) throws IOException {
    String name = "minion-" + number;
    Map<String, Object> settings = new HashMap<>();
    settings.put("pinot.minion.host", LoopbackBinding.HOST);
    settings.put("pinot.minion.port", Integer.toString(ports.claim(name)));
    settings.put("dataDir", path(name));
    return starter(LoopbackMinion::new, settings);
  }

  /** Whether this is Pinot 1.3 or newer, whose servers take another table data manager. */
  private static boolean serversCanMask() {
    return ClassLoader.getSystemResource(
            "org/apache/pinot/core/data/manager/provider/TableDataManagerProvider.class")
        != null;
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private static Map<String, Object> listener(String prefix, int port) {
    Map<String, Object> settings = new HashMap<>();
    settings.put(prefix + ".access.protocols", "http");
    settings.put(prefix + ".access.protocols.http.host", LoopbackBinding.HOST);
    settings.put(prefix + ".access.protocols.http.port", Integer.toString(port));
    return settings;
  }

  private Callable<ServiceStartable> starter(
      Supplier<ServiceStartable> role, Map<String, Object> settings) {
    settings.put("pinot.zk.server", zookeeper);
    settings.put("pinot.cluster.name", CLUSTER);
    // Without this, Pinot opens a socket toward a public address to learn its own.
    settings.put("pinot.set.instance.id.to.hostname", "true");
    settings.putAll(overrides);
    return () -> {
      ServiceStartable instance = role.get();
      instance.init(new PinotConfiguration(settings));
      instance.start();
      return instance;
    };
  }

  private static final class LoopbackMinion extends BaseMinionStarter {
    private static final String ADMIN_PROTOCOLS = "pinot.minion.adminapi.access.protocols";

    @Override
    public void init(PinotConfiguration configuration) throws Exception {
      for (String protocol : configuration.getProperty(ADMIN_PROTOCOLS, List.of())) {
        configuration.setProperty(ADMIN_PROTOCOLS + "." + protocol + ".host", LoopbackBinding.HOST);
      }
      super.init(configuration);
      // No setting moves the first listener off 0.0.0.0, so that one is made as a broker's is.
      Map<String, Object> loopback =
          listener("pinot.broker.client", _listenerConfigs.get(0).getPort());
      _listenerConfigs.set(
          0, ListenerConfigUtil.buildBrokerConfigs(new PinotConfiguration(loopback)).get(0));
    }
  }
}
