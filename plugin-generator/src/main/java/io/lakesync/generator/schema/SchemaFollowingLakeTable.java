package io.lakesync.generator.schema;

import io.lakesync.core.ForwardingLakeTable;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.schema.SchemaUpdate;
import io.lakesync.core.mirror.schema.SchemaUpdatePlanner;
import io.lakesync.core.mirror.schema.SeenSourceColumnHistory;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.pinot.state.SourceColumnsNode;
import java.util.function.BooleanSupplier;

/**
 * The source as a sync run sees it. When the run takes the latest or the pinned snapshot, this
 * records that snapshot's columns in ZooKeeper, and under {@code lakesync.followSchema} updates the
 * Pinot schema. The run then finds its definition out of date, and starts again.
 */
public final class SchemaFollowingLakeTable extends ForwardingLakeTable {
  private final TableWithTaskEntry configured;
  private final MirrorDefinition mirror;
  private final BooleanSupplier isCurrent;

  /**
   * Opens the source.
   *
   * @param isCurrent whether the table's config and schema are still those of the definition
   */
  public SchemaFollowingLakeTable(
      TableWithTaskEntry configured, MirrorDefinition mirror, BooleanSupplier isCurrent) {
    super(configured.table().openSource(mirror));
    this.configured = configured;
    this.mirror = mirror;
    this.isCurrent = isCurrent;
  }

  @Override
  public Snapshot latest() {
    return follow(super.latest());
  }

  /** Without a pin, this is the older snapshot of an interrupted swap. */
  @Override
  public Snapshot at(String id) {
    return mirror.settings().pinnedSnapshot().isPresent() ? follow(super.at(id)) : super.at(id);
  }

  private Snapshot follow(Snapshot snapshot) {
    SourceColumnsNode node = new SourceColumnsNode(configured.table().zkState());
    SeenSourceColumnHistory stored = node.get();
    // The names are saved first, since the comparison fails while a mirrored column is missing.
    SeenSourceColumnHistory seen = stored.afterSeeing(snapshot, mirror.settings());
    node.replace(stored, seen);
    PinotSchemaUpdater updater = new PinotSchemaUpdater(configured, mirror, this, snapshot);
    SchemaUpdatePlanner comparison = updater.compare(mirror, seen);
    node.replace(seen, comparison.toRemember());
    SchemaUpdate update = comparison.automaticUpdate();
    if (!update.changesNothing()) {
      updater.save(update, isCurrent);
    }
    return snapshot;
  }
}
