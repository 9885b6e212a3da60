package io.lakesync.pinot.table;

import io.lakesync.core.Hashes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.pinot.spi.config.table.QuotaConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/**
 * What minions and controllers agree on about the one segment that servers hold of a dimension
 * table: its name, its custom metadata and its largest size.
 */
public final class DimensionSegmentConventions {
  /** The name under which servers hold the segment, whichever snapshot it has. */
  public static final String SERVED_NAME = "lakesync_dimension";

  /** The custom metadata that has the name which the swap's plan gave the segment. */
  public static final String PLANNED_NAME_KEY = "lakesync.plannedName";

  /** The custom metadata that has the {@link #primaryKeyHash} that its rows were checked for. */
  public static final String PRIMARY_KEY_KEY = "lakesync.primaryKey";

  /** The default of {@code controller.dimTable.maxSize}, which Pinot saves as the quota. */
  private static final long DEFAULT_QUOTA = 200L << 20;

  private DimensionSegmentConventions() {}

  /** The most bytes that the segment's files may have. */
  public static long quota(TableConfig table) {
    return Optional.ofNullable(table.getQuotaConfig())
        .map(QuotaConfig::getStorageInBytes)
        .filter(bytes -> bytes >= 0)
        .orElse(DEFAULT_QUOTA);
  }

  public static List<String> primaryKey(Schema schema) {
    return Objects.requireNonNullElse(schema.getPrimaryKeyColumns(), List.of());
  }

  public static String primaryKeyHash(Schema schema) {
    return Hashes.of(primaryKey(schema));
  }
}
