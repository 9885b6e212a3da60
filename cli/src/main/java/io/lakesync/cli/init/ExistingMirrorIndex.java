package io.lakesync.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.AllowedFolders;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.lake.api.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the mirror that a source table already has, whatever that mirror is named. */
final class ExistingMirrorIndex {
  private final Map<List<String>, String> nameBySource = new HashMap<>();

  ExistingMirrorIndex(List<JsonNode> tableConfigs) {
    for (JsonNode config : tableConfigs) {
      String name = config.path("tableName").asText().replaceFirst("_OFFLINE$", "");
      for (TaskType type : TaskType.values()) {
        sourceOf(config, type).ifPresent(source -> nameBySource.putIfAbsent(key(source), name));
      }
    }
  }

  Optional<String> mirrorOf(Location source) {
    return Optional.ofNullable(nameBySource.get(key(source)));
  }

  /** Empty if the config has no valid entry of this type, and so mirrors nothing. */
  private static Optional<Location> sourceOf(JsonNode config, TaskType type) {
    Map<String, String> entry = new HashMap<>();
    config
        .at("/task/taskTypeConfigsMap/" + type.pinotName())
        .forEachEntry((key, value) -> entry.put(key, value.asText("")));
    try {
      return Optional.of(
          MirrorSettings.withoutKeyFiles(type, entry, AllowedFolders.ANY).location());
    } catch (Refusal invalid) {
      return Optional.empty();
    }
  }

  /** One URI can name different tables in two warehouses, S3 servers or Glue regions. */
  private static List<String> key(Location source) {
    Map<String, String> options = source.options();
    boolean regional = source.catalogType().equals(Optional.of("glue"));
    return List.of(
        source.uri(),
        options.getOrDefault("lakesync.catalog.warehouse", ""),
        options.getOrDefault("fs.s3a.endpoint", ""),
        regional ? options.getOrDefault("fs.s3a.endpoint.region", "") : "");
  }
}
