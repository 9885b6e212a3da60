package io.lakesync.testing.current.masks;

import io.lakesync.pinot.state.MaskingServerNodes;
import io.lakesync.server.MaskingTableDataManagerProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.pinot.core.plan.maker.InstancePlanMakerImplV2;

/** Starts the plugin's provider in a class loader of the caller's, and says what came of it. */
public final class ProviderProbe {
  private ProviderProbe() {}

  /**
   * The class of an offline table's data manager, and the announcement of a server with Pinot's own
   * plan maker.
   */
  public static List<String> start(Path folder) throws Exception {
    StoredTable table = new StoredTable(folder.resolve("deep"));
    try (InProcessServer server =
        new InProcessServer(
            table,
            folder,
            new MaskingTableDataManagerProvider(),
            InstancePlanMakerImplV2.class,
            Map.of())) {
      return List.of(
          server.manager().getClass().getSimpleName(),
          new MaskingServerNodes(table.store())
              .get(InProcessServer.INSTANCE)
              .map(said -> "obstacle: " + said.obstacle())
              .orElse("no announcement"));
    }
  }
}
