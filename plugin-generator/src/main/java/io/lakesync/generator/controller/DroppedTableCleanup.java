package io.lakesync.generator.controller;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.wire.status.DroppedTableLeftovers;
import io.lakesync.generator.pinot.MinionJobQueueMonitorAndPruner;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.pinot.PinotJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.helix.AccessOption;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.PropertyKey;
import org.apache.helix.model.CurrentState;
import org.apache.helix.model.LiveInstance;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.controller.helix.core.minion.PinotHelixTaskResourceManager;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/** Removes at once what Pinot leaves of a mirror that it has dropped: state, files and jobs. */
public record DroppedTableCleanup(
    ControllerTableHandle table, PinotHelixTaskResourceManager tasks) {
  /**
   * Does what it can now, and says what to wait for.
   *
   * @throws Refusal if the table exists, or no table can have its name
   */
  public DroppedTableLeftovers run() {
    PinotHelixResourceManager pinot = table.pinot();
    // In a URI, such a name could lead to the deep store folder of a table that does exist.
    if (table.rawName().matches("(?s)\\.*|.*[/\\\\?#%].*")) {
      throw new Refusal("That is no table's name. Give the name that it had in Pinot.");
    }
    if (table.config().isPresent()) {
      throw new Refusal("The table exists. Drop it first.");
    }
    for (TaskType type : TaskType.values()) {
      new MinionJobQueueMonitorAndPruner(pinot.getHelixZkManager(), type)
          .pruneJobsOf(table.name(), tasks, pinot::hasTable);
    }
    new SwapFinishingAndFileCleanup(table).run();
    boolean hybrid = pinot.hasTable(TableNameBuilder.REALTIME.tableNameWithType(table.rawName()));
    if (!hybrid) {
      try {
        table.store().deepStore().removeIfEmpty();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    HelixDataAccessor helix = pinot.getHelixZkManager().getHelixDataAccessor();
    List<String> servers = serversWithSegments(helix);
    if (servers.isEmpty() && !pinot.hasTable(table.name())) {
      // Helix can write this once more after the drop, and Pinot then refuses a table of that name.
      helix.removeProperty(helix.keyBuilder().externalView(table.name()));
    }
    return new DroppedTableLeftovers(
        servers,
        servers.isEmpty()
            && (hybrid || pinot.getAllTables().stream().anyMatch(this::namesTheSchema)));
  }

  /** Old Pinots let a table name a schema that is not its own. New ones have no getter for that. */
  private boolean namesTheSchema(String otherTable) {
    String path = ZKMetadataProvider.constructPropertyStorePathForResourceConfig(otherTable);
    ZNRecord stored = table.pinot().getPropertyStore().get(path, null, AccessOption.PERSISTENT);
    if (stored == null) {
      return false;
    }
    Map<?, ?> segmentsConfig =
        PinotJson.fromJson(stored.getStringField("segmentsConfig", "{}"), Map.class);
    return table.rawName().equals(segmentsConfig.get("schemaName"));
  }

  private List<String> serversWithSegments(HelixDataAccessor helix) {
    PropertyKey.Builder keys = helix.keyBuilder();
    return helix.<LiveInstance>getChildValues(keys.liveInstances(), false).stream()
        .filter(
            live -> {
              CurrentState state =
                  helix.getProperty(
                      keys.currentState(
                          live.getInstanceName(), live.getEphemeralOwner(), table.name()));
              return state != null && !state.getPartitionStateMap().isEmpty();
            })
        .map(LiveInstance::getInstanceName)
        .toList();
  }
}
