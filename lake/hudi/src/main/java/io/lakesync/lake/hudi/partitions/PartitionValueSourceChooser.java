package io.lakesync.lake.hudi.partitions;

import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import io.lakesync.lake.hudi.table.HudiTableProperties;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hudi.common.model.HoodieTableType;
import org.apache.hudi.common.table.HoodieTableConfig;

/**
 * Decides which partition columns Spark reads from the partition path, and which from the data
 * files. The two can differ after a global index has updated a row without moving it.
 */
record PartitionValueSourceChooser(
    HudiTableProperties properties, HudiSchemaWithNameHistory schema) {
  private static final Pattern TIMESTAMP_KEYS =
      Pattern.compile(
          "org\\.apache\\.hudi\\.keygen\\.TimestampBased(Avro)?KeyGenerator|TIMESTAMP(_AVRO)?");
  private static final Pattern CUSTOM_KEYS =
      Pattern.compile("org\\.apache\\.hudi\\.keygen\\.Custom(Avro)?KeyGenerator|CUSTOM(_AVRO)?");

  /**
   * Types whose values cannot be recovered from a path. A time is formatted in the writer's zone,
   * which is not recorded, and a binary as the description of a Java buffer.
   */
  private static final Set<Kind> TYPES_LOST_IN_PATH =
      EnumSet.of(Kind.TIMESTAMP, Kind.TIMESTAMP_NTZ, Kind.BINARY);

  /**
   * Whether the paths are formatted times, which say nothing exact about a column's value, not even
   * that it is null.
   */
  private boolean allFormatted() {
    return TIMESTAMP_KEYS.matcher(properties.keyGenerator()).matches();
  }

  /** The columns to read from the path, for a table whose data files also store them. */
  List<String> columnsFromPath() {
    HoodieTableConfig config = properties.config();
    boolean byHudi0 = properties.createdByHudi0();
    boolean merged = config.getTableType() == HoodieTableType.MERGE_ON_READ;
    if (allFormatted() || (byHudi0 && (merged || schema.withIds().isPresent()))) {
      return List.of();
    }
    return properties.partitionColumns().stream()
        .filter(name -> byHudi0 || !config.getOrderingFields().contains(name))
        .filter(name -> !mayBeFormatted(name) && isRecoverableFromPath(name))
        .toList();
  }

  /**
   * Whether a custom key generator may have formatted the column as a time. Hudi 1 records how each
   * field is used, as in {@code day:timestamp}, but Hudi 0.x records only the names.
   */
  private boolean mayBeFormatted(String name) {
    return CUSTOM_KEYS.matcher(properties.keyGenerator()).matches()
        && HoodieTableConfig.getPartitionFieldsForKeyGenerator(properties.config())
            .orElse(List.of())
            .stream()
            .noneMatch((name + ":simple")::equalsIgnoreCase);
  }

  private boolean isRecoverableFromPath(String name) {
    return schema.columns().stream()
        .anyMatch(
            column ->
                column.name().equals(name) && !TYPES_LOST_IN_PATH.contains(column.type().kind()));
  }
}
