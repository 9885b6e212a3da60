package io.lakesync.lake.api;

import java.util.Map;
import java.util.Optional;

/**
 * Where a table is, and the settings and credentials that open it.
 *
 * @param uri the table's root as a Hadoop path: with a scheme, without a trailing slash and not
 *     percent-encoded, such as {@code s3a://sales/my orders} or {@code file:/data/orders}. For a
 *     table in a catalog, it is the catalog, then {@code #} and the table's name
 * @param options Hadoop's {@code fs.*} settings and the format's own, which may hold secrets
 */
public record Location(String uri, Map<String, String> options) {
  /** The start of the options of a table in a catalog. */
  public static final String CATALOG_OPTION_PREFIX = "lakesync.catalog.";

  public Location {
    options = Map.copyOf(options);
  }

  /** The type of the catalog that names the table, such as {@code hive}. Empty for a path. */
  public Optional<String> catalogType() {
    return Optional.ofNullable(options.get(CATALOG_OPTION_PREFIX + "type"));
  }

  /** Omits the options, since they may hold secrets. */
  @Override
  public String toString() {
    return uri;
  }
}
