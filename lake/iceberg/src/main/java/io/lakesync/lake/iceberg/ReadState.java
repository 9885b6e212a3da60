package io.lakesync.lake.iceberg;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.Json;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * What a minion needs of a snapshot, with the schema and the mapping in Iceberg's JSON.
 *
 * @param snapshotId null for a table that has no snapshot
 */
record ReadState(@Nullable Long snapshotId, String schema, @Nullable String nameMapping) {
  static ReadState of(Snapshot snapshot) {
    return Json.read(snapshot.readState(), ReadState.class);
  }

  /** Iceberg's own form of some of the snapshot's columns. */
  List<NestedField> fields(List<Field> columns) {
    Schema parsed = SchemaParser.fromJson(schema);
    return columns.stream().map(column -> parsed.findField(Columns.fieldId(column))).toList();
  }

  @Nullable NameMapping mapping() {
    return nameMapping == null ? null : NameMappingParser.fromJson(nameMapping);
  }
}
