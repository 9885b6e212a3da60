package io.lakesync.generator.table;

import io.lakesync.core.JsonObject;
import io.lakesync.generator.pinot.SchemaAndConfigNodeEditor;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.adapter.PinotAdapter;
import io.lakesync.pinot.state.PropertyStoreNodes;
import io.lakesync.pinot.table.TaskEntries;
import java.util.Optional;
import org.apache.helix.AccessOption;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.zookeeper.data.Stat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps column-based null handling switched on in a mirror's stored schema. Without it, the
 * multi-stage engine plans every query as if no column had nulls.
 *
 * <p>Brokers watch the schema's node in ZooKeeper, so they need no message. Pinot 0.11 ignores the
 * setting, which is then already in place when Pinot is upgraded.
 */
public record SchemaNullHandlingEnabler(ControllerTableHandle table) {
  static final String FLAG = "enableColumnBasedNullHandling";

  private static final Logger LOG = LoggerFactory.getLogger(SchemaNullHandlingEnabler.class);
  private static final String SCHEMA_FIELD = SchemaAndConfigNodeEditor.SCHEMA_FIELD;

  /** Written together with the flag, so that a controller's crash cannot lose the reload. */
  private static final String RELOAD_FIELD = "lakesync.reloadPending";

  /**
   * A schema's JSON with the flag on, or empty if it is on already. A {@code notNull} means nothing
   * while the flag is off, and is cleared so that the column keeps its nulls and its recipe.
   */
  public static Optional<String> withFlag(String schemaJson) {
    JsonObject schema = PinotJson.parseObject(schemaJson);
    if (schema.isTrue(FLAG)) {
      return Optional.empty();
    }
    schema.fields().put(FLAG, true);
    SchemaColumnReader.declaredFields(schema).forEach(field -> field.fields().remove("notNull"));
    return Optional.of(PinotJson.toJson(schema.fields()));
  }

  /**
   * Does nothing unless the table is a mirror. Each write names the version that it read, so a
   * user's edit in between is kept, and gets the flag in turn.
   */
  public void ensure() {
    Stat stat = new Stat();
    ZNRecord node;
    while ((node = table.pinot().getPropertyStore().get(path(), stat, AccessOption.PERSISTENT))
        != null) {
      Optional<String> flagged = withFlag(node.getSimpleField(SCHEMA_FIELD));
      if (flagged.isEmpty() && !node.getBooleanField(RELOAD_FIELD, false)) {
        return;
      }
      TableConfig config = table.pinot().getTableConfig(table.name());
      if (config == null
          || config.getTableType() != TableType.OFFLINE
          || TaskEntries.typeOf(config).isEmpty()) {
        return;
      }
      if (flagged.isPresent()) {
        LOG.info("{}: setting {} in the schema", table.name(), FLAG);
        node.setSimpleField(SCHEMA_FIELD, flagged.get());
        node.setBooleanField(RELOAD_FIELD, serversIgnoreNulls(config));
      } else {
        PinotAdapter.current().reloadSegments(table.pinot(), table.name());
        node.getSimpleFields().remove(RELOAD_FIELD);
      }
      PropertyStoreNodes.compareAndSet(
          table.pinot().getPropertyStore(), path(), node, stat.getVersion());
    }
  }

  /** A server decides whether to read a segment's nulls as it loads the segment. */
  private static boolean serversIgnoreNulls(TableConfig config) {
    return PinotAdapter.current().nullsNeedTableSetting()
        && !config.getIndexingConfig().isNullHandlingEnabled();
  }

  private String path() {
    return ZKMetadataProvider.constructPropertyStorePathForSchema(table.rawName());
  }
}
