package io.lakesync.generator.schema;

import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.columns.FormerNames;
import io.lakesync.core.mirror.schema.SchemaUpdate;
import io.lakesync.core.mirror.schema.SchemaUpdatePlanner;
import io.lakesync.core.mirror.schema.SeenSourceColumnHistory;
import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.generator.pinot.SchemaAndConfigNodeEditor;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.state.SourceColumnsNode;
import io.lakesync.pinot.table.TaskEntries;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works out, previews and saves the changes that one snapshot calls for in a mirror's Pinot schema.
 */
public final class PinotSchemaUpdater {
  private static final Logger LOG = LoggerFactory.getLogger(PinotSchemaUpdater.class);

  private final TableWithTaskEntry configured;
  private final ControllerTableHandle table;
  private final MirrorDefinition mirror;
  private final Snapshot snapshot;
  private final ColumnNameHistory history;
  private final FormerNames formerNames;

  /** The definition must be that of the config, and the snapshot must come from the source. */
  public PinotSchemaUpdater(
      TableWithTaskEntry configured, MirrorDefinition mirror, LakeTable source, Snapshot snapshot) {
    this.configured = configured;
    this.table = configured.table();
    this.mirror = mirror;
    this.snapshot = snapshot;
    this.history = source.nameHistory(snapshot).orElse(ColumnNameHistory.EMPTY);
    this.formerNames = FormerNames.of(history, snapshot.columns());
  }

  /** The definition that a run would go by once it has followed the schema. Nothing is saved. */
  public MirrorDefinition definitionForNextRun() {
    if (!mirror.settings().followSchema()) {
      return mirror;
    }
    SchemaUpdate update = compare(mirror).automaticUpdate();
    return update.changesNothing() ? mirror : preview(update);
  }

  public SnapshotWithRecipe resolve(MirrorDefinition definition, long asOf) {
    return SnapshotWithRecipe.of(snapshot, history, asOf, definition);
  }

  /** The Pinot columns that find their source by a former name, each with its present one. */
  public Map<String, String> renamedSources(MirrorDefinition definition) {
    return formerNames.equals(FormerNames.NONE)
        ? Map.of()
        : definition.resolver(snapshot, formerNames).renamedSources();
  }

  public SchemaUpdatePlanner compare(MirrorDefinition definition) {
    return compare(definition, new SourceColumnsNode(table.zkState()).get());
  }

  SchemaUpdatePlanner compare(MirrorDefinition definition, SeenSourceColumnHistory remembered) {
    return new SchemaUpdatePlanner(
        definition,
        snapshot,
        history,
        remembered,
        any -> resolve(any, System.currentTimeMillis()).recipe());
  }

  /**
   * Returns false, with nothing saved, if the table has been edited in the meantime.
   *
   * @throws Refusal if the mirror could not sync after the update
   */
  boolean save(SchemaUpdate update, BooleanSupplier isCurrent) {
    resolve(preview(update), System.currentTimeMillis());
    boolean saved =
        new SchemaAndConfigNodeEditor(table.pinot(), table.name())
            .save(update, configured.type(), isCurrent);
    if (saved) {
      LOG.info("{}: updated the schema. {}", table.name(), String.join(" ", update.sentences()));
    }
    return saved;
  }

  private MirrorDefinition preview(SchemaUpdate update) {
    JsonObject schema = PinotJson.parseObject(mirror.schema());
    refuseIfShared(update, schema.text("schemaName"));
    update.applyToSchema(schema);
    JsonObject json = PinotJson.parseObject(configured.config().toJsonString());
    update.applyToConfig(json, configured.type());
    TableConfig config = PinotJson.fromJson(PinotJson.toJson(json.fields()), TableConfig.class);
    return table.mirror(
        TaskEntries.settings(configured.type(), config),
        config,
        Optional.of(PinotJson.fromJson(PinotJson.toJson(schema.fields()), Schema.class)));
  }

  private void refuseIfShared(SchemaUpdate update, String schemaName) {
    if (!schemaName.equals(table.rawName())) {
      throw new Refusal(
          "LakeSync does not update the schema \"%s\", since other tables may use it. Give the table a schema of its own name."
              .formatted(schemaName));
    }
    if (!update.widened().isEmpty() && table.pinot().hasRealtimeTable(table.rawName())) {
      List<String> needed = new ArrayList<>();
      update.widened().forEach((column, type) -> needed.add(column.name() + " " + type));
      throw Refusal.untilColumnIsRemovedOrRetyped(
          "LakeSync does not widen a hybrid table's columns, since its realtime segments would keep the old type. Declare them yourself: %s."
              .formatted(AbbreviatedNameList.of(needed)));
    }
  }
}
