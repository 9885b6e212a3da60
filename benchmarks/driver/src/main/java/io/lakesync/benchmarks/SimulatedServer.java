package io.lakesync.benchmarks;

import static org.apache.helix.InstanceType.PARTICIPANT;

import com.sun.net.httpserver.HttpServer;
import io.lakesync.testing.Sandbox;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.helix.HelixAdmin;
import org.apache.helix.HelixManager;
import org.apache.helix.HelixManagerFactory;
import org.apache.helix.NotificationContext;
import org.apache.helix.manager.zk.ZKHelixAdmin;
import org.apache.helix.model.ExternalView;
import org.apache.helix.model.InstanceConfig;
import org.apache.helix.model.Message;
import org.apache.helix.participant.statemachine.StateModel;
import org.apache.helix.participant.statemachine.StateModelFactory;
import org.apache.helix.participant.statemachine.StateModelInfo;
import org.apache.helix.participant.statemachine.Transition;

/**
 * Joins a cluster as its server, and reports each segment that it is given as online without
 * loading it. It answers every request with 404.
 */
final class SimulatedServer implements AutoCloseable {
  static final String NAME = "Server_simulated_1";

  private final HttpServer http =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final HelixManager helix;

  /** The state of one segment. Helix finds its method by the annotation. */
  @StateModelInfo(states = "{'OFFLINE','ONLINE','DROPPED'}", initialState = "OFFLINE")
  public static final class SegmentState extends StateModel {
    @Transition(from = "*", to = "*")
    public void onAnyChange(Message message, NotificationContext context) {}
  }

  SimulatedServer(String zookeeper) throws Exception {
    http.start();
    InstanceConfig config = new InstanceConfig(NAME);
    config.setHostName("127.0.0.1");
    config.setPort(Integer.toString(http.getAddress().getPort()));
    config.getRecord().setSimpleField("adminPort", config.getPort());
    config.setInstanceEnabled(true);
    config.addTag("DefaultTenant_OFFLINE");
    HelixAdmin admin = new ZKHelixAdmin.Builder().setZkAddress(zookeeper).build();
    admin.addInstance(Sandbox.CLUSTER, config);
    admin.close();
    helix = HelixManagerFactory.getZKHelixManager(Sandbox.CLUSTER, NAME, PARTICIPANT, zookeeper);
    helix
        .getStateMachineEngine()
        .registerStateModelFactory(
            "SegmentOnlineOfflineStateModel",
            new StateModelFactory<StateModel>() {
              @Override
              public StateModel createNewStateModel(String table, String segment) {
                return new SegmentState();
              }
            });
    helix.connect();
  }

  /** How many of a table's segments the external view has online. */
  long online(String table) {
    ExternalView view =
        helix.getClusterManagmentTool().getResourceExternalView(Sandbox.CLUSTER, table);
    return view == null
        ? 0
        : view.getRecord().getMapFields().values().stream()
            .filter(states -> states.containsValue("ONLINE"))
            .count();
  }

  @Override
  public void close() {
    helix.disconnect();
    http.stop(0);
  }
}
