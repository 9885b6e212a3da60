package io.lakesync.generator.controller;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.wire.status.DroppedTableLeftovers;
import io.lakesync.generator.pinot.MinionJobQueue;
import io.lakesync.generator.table.ControllerTableHandle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.controller.helix.core.minion.PinotHelixTaskResourceManager;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/** Removes at once what Pinot leaves of a mirror that it has dropped: state, files and jobs. */
public record DroppedTableCleanup(ControllerTableHandle table, PinotHelixTaskResourceManager tasks) {
  /**
   * Does what it can now, and says what to wait for.
   *
   * @throws Refusal if the table exists
   */
  public DroppedTableLeftovers run() {
    PinotHelixResourceManager pinot = table.pinot();
    if (table.config().isPresent()) {
      throw new Refusal("The table exists. Drop it first.");
    }
    List<String> remaining = new ArrayList<>();
    for (TaskType type : TaskType.values()) {
      new MinionJobQueue(pinot.getHelixZkManager(), type)
          .pruneJobsOf(table.name(), tasks, pinot::hasTable);
    }
    new BetweenRunsCleanup(table).run();
    if (!pinot.hasTable(TableNameBuilder.REALTIME.tableNameWithType(table.rawName()))) {
      try {
        table.store().deepStore().removeIfEmpty();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    if (pinot.getTableExternalView(table.name()) != null) {
      remaining.add("its segments on the servers");
    }
    return new DroppedTableLeftovers(remaining);
  }
}
