package io.lakesync.core.mirror.settings;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The Minion task types, one per lake format. */
public enum TaskType {
  DELTA("DeltaTableIngestionTask"),
  HUDI("HudiTableIngestionTask"),
  ICEBERG("IcebergTableIngestionTask");

  private final String pinotName;

  TaskType(String pinotName) {
    this.pinotName = pinotName;
  }

  /** The key in {@code taskTypeConfigsMap}. */
  public String pinotName() {
    return pinotName;
  }

  /** The {@link io.lakesync.lake.api.LakeFormat#name} of its format. */
  public String format() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The full name of a source setting, such as {@code delta.ingestion.table.uri} for "uri". */
  public String key(String suffix) {
    return format() + ".ingestion.table." + suffix;
  }

  public static Optional<TaskType> ofPinotName(String name) {
    return Arrays.stream(values()).filter(type -> type.pinotName.equals(name)).findAny();
  }

  public static Optional<TaskType> ofFormat(String name) {
    return Arrays.stream(values()).filter(type -> type.format().equalsIgnoreCase(name)).findAny();
  }
}
