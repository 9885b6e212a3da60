package io.lakesync.generator.table;

import java.util.Optional;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/** A table's config and schema as JSON, to tell whether either has been edited since. */
public record SavedConfigAndSchema(Optional<String> config, Optional<String> schema) {
  public static SavedConfigAndSchema of(Optional<TableConfig> config, Optional<Schema> schema) {
    return new SavedConfigAndSchema(
        config.map(TableConfig::toJsonString), schema.map(Schema::toSingleLineJsonString));
  }

  public boolean isCurrent(ControllerTableHandle table) {
    return equals(of(table.config(), table.schema()));
  }
}
