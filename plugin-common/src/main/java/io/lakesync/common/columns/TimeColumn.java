package io.lakesync.common.columns;

import org.apache.pinot.spi.config.table.RoutingConfig;
import org.apache.pinot.spi.config.table.TableConfig;

/**
 * What decides the time range in a segment's metadata.
 *
 * @param name the table's time column, or empty
 * @param pruned whether brokers skip segments by that range
 */
public record TimeColumn(String name, boolean pruned) {
  public static final TimeColumn NONE = new TimeColumn("", false);

  public static TimeColumn of(TableConfig table) {
    String name = table.getValidationConfig().getTimeColumnName();
    RoutingConfig routing = table.getRoutingConfig();
    boolean pruned =
        routing != null
            && routing.getSegmentPrunerTypes() != null
            && routing.getSegmentPrunerTypes().stream().anyMatch("time"::equalsIgnoreCase);
    return name == null || name.isEmpty() ? NONE : new TimeColumn(name, pruned);
  }
}
