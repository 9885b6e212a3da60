package io.lakesync.core.mirror;

import io.lakesync.core.isolation.ClassLoaderIsolatedTable;
import io.lakesync.core.mirror.columns.ColumnSourceResolver;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.FormerNames;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import java.util.List;

/**
 * Everything that a Pinot table's config, schema and servers decide about its mirror.
 *
 * @param schema the Pinot schema, as JSON
 */
public record MirrorDefinition(
    MirrorSettings settings,
    List<PinotColumn> columns,
    TimeColumnAndPruning time,
    DeclaredIngestionFunctions ingestion,
    String schema,
    SegmentLayout layout,
    MaskChoice masks) {
  public MirrorDefinition with(MaskChoice choice) {
    return new MirrorDefinition(settings, columns, time, ingestion, schema, layout, choice);
  }

  /** Only to resolve other columns: the schema's JSON stays as it is. */
  public MirrorDefinition withColumns(List<PinotColumn> others) {
    return new MirrorDefinition(settings, others, time, ingestion, schema, layout, masks);
  }

  /** Finds the sources of the Pinot columns in this snapshot. */
  public ColumnSourceResolver resolver(Snapshot snapshot, FormerNames formerNames) {
    return new ColumnSourceResolver(
        snapshot.columns(), formerNames, columns, settings.columnSources(), ingestion);
  }

  public LakeTable openSource() {
    return ClassLoaderIsolatedTable.open(settings.type(), settings.location());
  }
}
