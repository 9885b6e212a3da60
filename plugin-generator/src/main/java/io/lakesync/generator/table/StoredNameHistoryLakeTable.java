package io.lakesync.generator.table;

import io.lakesync.core.ForwardingLakeTable;
import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.pinot.state.SourceColumnsNode;
import java.util.Optional;

/** A source whose columns' former names come from ZooKeeper, unless its format has them. */
final class StoredNameHistoryLakeTable extends ForwardingLakeTable {
  private final SourceColumnsNode stored;

  StoredNameHistoryLakeTable(LakeTable source, SourceColumnsNode stored) {
    super(source);
    this.stored = stored;
  }

  @Override
  public Optional<ColumnNameHistory> nameHistory(Snapshot snapshot) {
    return super.nameHistory(snapshot).or(() -> Optional.of(stored.get().namesFor(snapshot)));
  }
}
