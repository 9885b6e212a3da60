package io.lakesync.lake.iceberg.snapshots;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.iceberg.schema.IcebergSchemaConverter;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * What a minion needs to read a snapshot. Its JSON is {@link Snapshot#readState}.
 *
 * @param snapshotId null for a table that has no snapshot yet
 * @param schema in Iceberg's JSON, as is the name mapping
 */
public record IcebergSnapshotReadSpec(
    @Nullable Long snapshotId, String schema, @Nullable String nameMapping) {
  public static IcebergSnapshotReadSpec of(Snapshot snapshot) {
    return CanonicalJsonCodec.read(snapshot.readState(), IcebergSnapshotReadSpec.class);
  }

  /** The Iceberg fields for some of the snapshot's columns. */
  public List<NestedField> fields(List<Field> columns) {
    Schema parsed = SchemaParser.fromJson(schema);
    return columns.stream()
        .map(column -> parsed.findField(IcebergSchemaConverter.fieldId(column)))
        .toList();
  }

  public @Nullable NameMapping mapping() {
    return nameMapping == null ? null : NameMappingParser.fromJson(nameMapping);
  }
}
