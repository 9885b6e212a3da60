package io.lakesync.generator.pinot;

import io.lakesync.core.JsonObject;
import io.lakesync.core.mirror.settings.SecretRedactor;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.pinot.PinotJson;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.helix.AccessOption;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * A mirror's task entry as it was saved, before Pinot fills in the environment's variables.
 *
 * @param inlineSecrets the keys whose values are secrets, written out
 */
public record TaskEntrySaveTimeAndSecretKeys(long savedAt, List<String> inlineSecrets) {
  private static final String VARIABLE = "\\$\\{[^:}]*:?}";

  /** Empty unless the table is a mirror. */
  public static Optional<TaskEntrySaveTimeAndSecretKeys> read(
      PinotHelixResourceManager pinot, String table) {
    Stat stat = new Stat();
    return entry(pinot.getPropertyStore().get(path(table), stat, AccessOption.PERSISTENT))
        .map(entry -> new TaskEntrySaveTimeAndSecretKeys(stat.getMtime(), inlineSecrets(entry)));
  }

  private static List<String> inlineSecrets(JsonObject entry) {
    return entry.fields().keySet().stream()
        .filter(SecretRedactor::isSecret)
        .filter(key -> !entry.text(key).isBlank() && !entry.text(key).matches(VARIABLE))
        .sorted()
        .toList();
  }

  static Optional<JsonObject> entry(@Nullable ZNRecord config) {
    String task = config == null ? null : config.getSimpleField(TableConfig.TASK_CONFIG_KEY);
    JsonObject entries =
        PinotJson.parseObject(Objects.requireNonNullElse(task, "{}")).child("taskTypeConfigsMap");
    return entries.fields().keySet().stream()
        .filter(name -> TaskType.ofPinotName(name).isPresent())
        .findFirst()
        .map(entries::child);
  }

  static String path(String table) {
    return ZKMetadataProvider.constructPropertyStorePathForResourceConfig(table);
  }
}
