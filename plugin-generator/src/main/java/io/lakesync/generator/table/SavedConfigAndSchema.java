package io.lakesync.generator.table;

import java.util.Optional;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/** A table's config and schema as JSON, to tell whether either has been edited since. */
public record SavedConfigAndSchema(Optional<String> config, Optional<String> schema) {
  /** The given config, and the schema as it is now. */
  public static SavedConfigAndSchema of(ControllerTableHandle table, Optional<TableConfig> config) {
    return new SavedConfigAndSchema(
        config.map(TableConfig::toJsonString),
        Optional.ofNullable(table.pinot().getTableSchema(table.name()))
            .map(Schema::toSingleLineJsonString));
  }

  public boolean isCurrent(ControllerTableHandle table) {
    return equals(of(table, table.config()));
  }
}
