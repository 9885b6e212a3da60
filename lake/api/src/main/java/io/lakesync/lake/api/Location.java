package io.lakesync.lake.api;

import java.util.Map;

/**
 * Where a table is, and the settings and credentials that open it.
 *
 * @param uri the table's root as a Hadoop path: with a scheme, without a trailing slash and not
 *     percent-encoded, such as {@code s3a://sales/my orders} or {@code file:/data/orders}. For a
 *     table in a catalog, it is the catalog, then {@code #} and the table's name
 * @param options Hadoop's {@code fs.*} settings and the format's own, which may hold secrets
 */
public record Location(String uri, Map<String, String> options) {
  public Location {
    options = Map.copyOf(options);
  }

  /** Omits the options, since they may hold secrets. */
  @Override
  public String toString() {
    return uri;
  }
}
