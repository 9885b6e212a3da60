package io.lakesync.generator.table;

import io.lakesync.common.settings.Settings;
import io.lakesync.common.settings.TaskType;
import io.lakesync.common.task.TaskEntries;
import java.util.Optional;
import org.apache.pinot.spi.config.table.TableConfig;

/** A table whose config, as it was just read, has an entry of ours. The entry may be wrong. */
public record ConfiguredMirror(MirroredTable table, TaskType type, TableConfig config) {
  public static Optional<ConfiguredMirror> read(MirroredTable table) {
    return Optional.ofNullable(table.pinot().getTableConfig(table.name()))
        .flatMap(
            config ->
                TaskEntries.typeOf(config).map(type -> new ConfiguredMirror(table, type, config)));
  }

  public Settings settings() {
    return TaskEntries.settings(type, config);
  }

  public String minionTag() {
    return TaskEntries.minionTag(type, config);
  }

  /** Leaves out the config, which may hold secrets. */
  @Override
  public String toString() {
    return table.name();
  }
}
