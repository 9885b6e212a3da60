package io.lakesync.generator.schema;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.schema.SchemaUpdate;
import io.lakesync.core.wire.status.SchemaUpdateReport;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.SavedConfigAndSchema;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.pinot.state.MirrorPauseNode;
import io.lakesync.pinot.state.OwedRunNodes;
import java.util.List;
import java.util.Optional;

/**
 * Carries out {@code lakesync update-schema} for one mirror.
 *
 * @param columns the columns to add or widen, or none for all that need it
 */
public record SchemaUpdateRequestHandler(TableWithTaskEntry configured, List<String> columns) {

  /**
   * Updates the schema for the latest or pinned snapshot, and has a run start.
   *
   * @throws Refusal for any failure, with a message that is safe to show
   */
  public SchemaUpdateReport run() {
    ControllerTableHandle table = configured.table();
    table.removeStateOfDroppedNamesake();
    SavedConfigAndSchema saved =
        SavedConfigAndSchema.of(Optional.of(configured.config()), table.schema());
    SchemaUpdate done =
        configured.withSource(
            (mirror, source) -> {
              Snapshot snapshot =
                  mirror.settings().pinnedSnapshot().map(source::at).orElseGet(source::latest);
              PinotSchemaUpdater updater =
                  new PinotSchemaUpdater(configured, mirror, source, snapshot);
              SchemaUpdate update = updater.compare(mirror).requestedUpdate(columns);
              if (!update.changesNothing() && !updater.save(update, () -> saved.isCurrent(table))) {
                throw new Refusal(
                    "The table was edited in the meantime, so nothing was changed. Try again.");
              }
              return update;
            });
    if (!done.changesNothing()) {
      new OwedRunNodes(table.zkState()).requestRun();
    }
    return new SchemaUpdateReport(
        done.sentences(), new MirrorPauseNode(table.zkState()).get().paused());
  }
}
