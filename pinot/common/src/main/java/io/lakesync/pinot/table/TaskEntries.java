package io.lakesync.pinot.table;

import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.utils.CommonConstants;
import org.jspecify.annotations.Nullable;

/** Finds LakeSync's entry in a Pinot table config. */
public final class TaskEntries {
  private TaskEntries() {}

  /** The table's {@code taskTypeConfigsMap}. */
  public static Map<String, Map<String, String>> of(@Nullable TableConfig table) {
    return table == null || table.getTaskConfig() == null
        ? Map.of()
        : table.getTaskConfig().getTaskTypeConfigsMap();
  }

  public static Optional<TaskType> typeOf(@Nullable TableConfig table) {
    return of(table).keySet().stream().flatMap(n -> TaskType.ofPinotName(n).stream()).findFirst();
  }

  /** The tag of the minions that run the table's tasks. */
  public static String minionTag(TaskType type, @Nullable TableConfig table) {
    return entry(type, table)
        .getOrDefault("minionInstanceTag", CommonConstants.Helix.UNTAGGED_MINION_INSTANCE);
  }

  public static Map<String, String> entry(TaskType type, @Nullable TableConfig table) {
    return Objects.requireNonNullElse(of(table).get(type.pinotName()), Map.of());
  }

  public static MirrorSettings settings(TaskType type, @Nullable TableConfig table) {
    return MirrorSettings.parse(type, entry(type, table));
  }
}
