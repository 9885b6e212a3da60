package org.apache.pinot.plugin.minion.tasks.bare;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pinot.controller.helix.core.minion.generator.BaseTaskGenerator;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.spi.annotations.minion.TaskGenerator;
import org.apache.pinot.spi.config.table.TableConfig;

/** Starts a task for the segment that waits in the table's inbox, if one does. */
@TaskGenerator
public final class BaselineSwapTaskGenerator extends BaseTaskGenerator {
  static final String TYPE = "BareTask";

  @Override
  public String getTaskType() {
    return TYPE;
  }

  @Override
  public List<PinotTaskConfig> generateTasks(List<TableConfig> tables) {
    List<PinotTaskConfig> tasks = new ArrayList<>();
    for (TableConfig table : tables) {
      File inbox =
          new File(requireNonNull(table.getTaskConfig().getConfigsForTaskType(TYPE).get("inbox")));
      for (File waiting : requireNonNull(inbox.listFiles())) {
        File taken = new File(inbox.getParent(), waiting.getName());
        if (waiting.renameTo(taken)) {
          Map<String, String> config = new HashMap<>();
          config.put("tableName", table.getTableName());
          config.put("file", taken.toString());
          config.put("controller", _clusterInfoAccessor.getVipUrl());
          tasks.add(new PinotTaskConfig(TYPE, config));
        }
      }
    }
    return tasks;
  }
}
