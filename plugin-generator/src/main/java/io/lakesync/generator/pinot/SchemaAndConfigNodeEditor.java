package io.lakesync.generator.pinot;

import io.lakesync.core.JsonObject;
import io.lakesync.core.mirror.schema.SchemaUpdate;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.pinot.PinotJson;
import java.util.HashMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.helix.AccessOption;
import org.apache.helix.HelixManager;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.apache.zookeeper.data.Stat;

/**
 * Saves a {@link SchemaUpdate} to a table's schema and config in one ZooKeeper transaction. It
 * edits the stored JSON, in which a {@code ${VAR}} is still unresolved.
 *
 * <p>Nobody needs a message: brokers watch both nodes, and a server reads them for each new
 * segment.
 *
 * @param table with its type
 */
public record SchemaAndConfigNodeEditor(PinotHelixResourceManager pinot, String table) {
  /** The field of a schema's node that has its JSON. */
  public static final String SCHEMA_FIELD = "schemaJSON";

  /**
   * Returns false, with nothing saved, once the table has been edited or dropped.
   *
   * @param isCurrent whether the schema and config are still those that the update was made for
   */
  public boolean save(SchemaUpdate update, TaskType type, BooleanSupplier isCurrent) {
    String schemaPath =
        ZKMetadataProvider.constructPropertyStorePathForSchema(
            TableNameBuilder.extractRawTableName(table));
    String configPath = ZKMetadataProvider.constructPropertyStorePathForResourceConfig(table);
    HelixManager helix = pinot.getHelixZkManager();
    while (true) {
      Stat schemaStat = new Stat();
      Stat configStat = new Stat();
      ZNRecord schema =
          pinot.getPropertyStore().get(schemaPath, schemaStat, AccessOption.PERSISTENT);
      ZNRecord config =
          pinot.getPropertyStore().get(configPath, configStat, AccessOption.PERSISTENT);
      if (schema == null || config == null || !isCurrent.getAsBoolean()) {
        return false;
      }
      JsonObject schemaJson = PinotJson.parseObject(schema.getSimpleField(SCHEMA_FIELD));
      update.applyToSchema(schemaJson);
      schema.setSimpleField(SCHEMA_FIELD, PinotJson.toJson(schemaJson.fields()));
      JsonObject sections = new JsonObject(new HashMap<>());
      for (String key : SchemaUpdate.CONFIG_SECTIONS) {
        sections.fields().put(key, PinotJson.parseObject(config.getSimpleField(key)).fields());
      }
      update.applyToConfig(sections, type);
      for (String key : SchemaUpdate.CONFIG_SECTIONS) {
        config.setSimpleField(key, PinotJson.toJson(sections.child(key).fields()));
      }
      if (ZkTransactions.run(
          helix,
          List.of(
              ZkTransactions.write(helix, schemaPath, schema, schemaStat.getVersion()),
              ZkTransactions.write(helix, configPath, config, configStat.getVersion())))) {
        return true;
      }
    }
  }
}
