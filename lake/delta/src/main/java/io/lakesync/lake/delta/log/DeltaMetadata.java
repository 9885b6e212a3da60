package io.lakesync.lake.delta.log;

import java.util.List;
import java.util.Map;

/**
 * The content of a Delta metadata action: the table's id, schema, partitioning and properties.
 *
 * @param schema the schema as JSON
 * @param catalogManaged whether the protocol that goes with it has that feature
 */
public record DeltaMetadata(
    String tableId,
    String schema,
    List<String> partitionColumns,
    Map<String, String> properties,
    boolean catalogManaged) {
  boolean hasInCommitTimestamps() {
    return Boolean.parseBoolean(properties.get("delta.enableInCommitTimestamps"));
  }

  /** Whether the table chooses how soon its remove actions expire. */
  boolean setsRetentionOfRemoves() {
    return properties.keySet().stream()
        .anyMatch("delta.deletedFileRetentionDuration"::equalsIgnoreCase);
  }

  /** The greatest id that column mapping has ever given to a field, including dropped fields. */
  public long lastFieldId() {
    String id = properties.getOrDefault("delta.columnMapping.maxColumnId", "");
    return id.matches("[0-9]{1,18}") ? Long.parseLong(id) : Long.MAX_VALUE;
  }
}
