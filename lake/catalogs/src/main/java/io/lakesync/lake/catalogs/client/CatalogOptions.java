package io.lakesync.lake.catalogs.client;

import io.lakesync.lake.api.Location;
import java.util.Optional;

/** Reads the catalog's settings and the table's name from the location of a named table. */
public record CatalogOptions(Location location) {
  /** Whether the location is a name in a catalog, and not a path. */
  public static boolean namesTable(Location location) {
    return location.catalogType().isPresent();
  }

  public String type() {
    return location.catalogType().orElseThrow();
  }

  /** The table's full name. */
  public String table() {
    return get("table").orElseThrow();
  }

  /** The table's name without its last part. */
  public String namespace() {
    return table().substring(0, table().lastIndexOf('.'));
  }

  /** A setting by its name after {@code catalog.}. A secret's name has no "File" at its end. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(location.options().get(Location.CATALOG_OPTION_PREFIX + name));
  }
}
