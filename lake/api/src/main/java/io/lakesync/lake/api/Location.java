package io.lakesync.lake.api;

import java.util.Map;

/**
 * Where a table is, and how to get in.
 *
 * @param uri the table's root as Hadoop spells a path: with a scheme, without a trailing slash and
 *     not percent-encoded, such as {@code s3a://sales/my orders} or {@code file:/data/orders}. For
 *     a table in a catalog, the catalog, then {@code #} and the table's name
 * @param options Hadoop's {@code fs.*} settings, and the format's own; may hold secrets
 */
public record Location(String uri, Map<String, String> options) {
  public Location {
    options = Map.copyOf(options);
  }

  /** Leaves the options out. */
  @Override
  public String toString() {
    return uri;
  }
}
