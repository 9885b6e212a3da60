package io.lakesync.core.mirror;

import io.lakesync.core.isolation.IsolatedTable;
import io.lakesync.core.mirror.columns.Ingestion;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.TimeColumn;
import io.lakesync.core.mirror.settings.Settings;
import io.lakesync.lake.api.LakeTable;
import java.util.List;
import java.util.Optional;

/**
 * What a table's config and schema ask for.
 *
 * @param schema the Pinot schema, as JSON
 */
public record MirrorDefinition(
    Settings settings,
    List<PinotColumn> columns,
    TimeColumn time,
    Ingestion ingestion,
    String schema,
    Optional<Partitioning> partitioning) {
  public LakeTable openSource() {
    return IsolatedTable.open(settings.type(), settings.location());
  }
}
