package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Turns the settings of a table that is named through a catalog into the format's options. */
final class CatalogOptions {
  private static final List<Key> OF_REST =
      List.of(
          Key.CATALOG_WAREHOUSE,
          Key.CATALOG_TOKEN_FILE,
          Key.CATALOG_CLIENT_ID,
          Key.CATALOG_CLIENT_SECRET_FILE,
          Key.CATALOG_SCOPE,
          Key.CATALOG_TOKEN_URI);
  private static final List<Key> OF_GLUE = List.of(Key.CATALOG_ID, Key.CATALOG_LAKE_FORMATION);

  /** These depend on the table's URI, which only the catalog knows. */
  private static final List<Key> OF_PATHS =
      List.of(
          Key.URI,
          Key.FS,
          Key.ADLS_ACCOUNT_KEY_FILE,
          Key.ADLS_SAS_TOKEN_FILE,
          Key.ADLS_CLIENT_SECRET_FILE);

  private final Entry entry;
  private final Map<String, String> options = new HashMap<>();

  private CatalogOptions(Entry entry) {
    this.entry = entry;
  }

  /** The table and its catalog, without the storage's options. Empty for a table with a path. */
  static Optional<Location> of(Entry entry) {
    CatalogOptions catalog = new CatalogOptions(entry);
    if (entry.get(Key.NAME).isEmpty()) {
      String why =
          "is for a table in a catalog. Set " + entry.name(Key.NAME) + " in place of the URI";
      List.of(List.of(Key.CATALOG_TYPE, Key.CATALOG_URI), OF_REST, OF_GLUE)
          .forEach(keys -> catalog.refuse(keys, why));
    }
    return entry.get(Key.NAME).map(catalog::location);
  }

  private Location location(String name) {
    refuse(OF_PATHS, "is for a table with a path. Remove " + entry.name(Key.NAME));
    String type = entry.get(Key.CATALOG_TYPE).orElse("rest").toLowerCase(Locale.ROOT);
    String catalog =
        switch (type) {
          case "rest" -> rest(name);
          case "glue" -> glue(name);
          default -> throw entry.invalid(Key.CATALOG_TYPE, "Give rest or glue.");
        };
    options.put("iceberg.name", name);
    put("type", Optional.of(type));
    put("uri", address(Key.CATALOG_URI));
    return new Location(catalog + "#" + name, options);
  }

  private String rest(String name) {
    refuse(OF_GLUE, "is for Glue. Set " + entry.name(Key.CATALOG_TYPE) + " to glue");
    if (!name.matches("[^.]+(\\.[^.]+)+")) {
      throw entry.invalid(Key.NAME, "Give the namespace and the table, such as sales.orders.");
    }
    entry.requireAtMostOne(Key.CATALOG_TOKEN_FILE, Key.CATALOG_CLIENT_SECRET_FILE);
    if (entry.get(Key.CATALOG_CLIENT_SECRET_FILE).isEmpty()) {
      refuse(
          List.of(Key.CATALOG_CLIENT_ID, Key.CATALOG_SCOPE, Key.CATALOG_TOKEN_URI),
          "needs a client's secret. Set " + entry.name(Key.CATALOG_CLIENT_SECRET_FILE));
    }
    put("warehouse", entry.get(Key.CATALOG_WAREHOUSE));
    put("token", KeyFile.line(entry, Key.CATALOG_TOKEN_FILE));
    put("clientId", entry.get(Key.CATALOG_CLIENT_ID));
    put("clientSecret", KeyFile.line(entry, Key.CATALOG_CLIENT_SECRET_FILE));
    put("scope", entry.get(Key.CATALOG_SCOPE));
    put("tokenUri", address(Key.CATALOG_TOKEN_URI));
    return address(Key.CATALOG_URI)
        .orElseThrow(
            () ->
                new Refusal(
                    "%s is not set. Set it to the REST catalog's address, or set %s to glue."
                        .formatted(entry.name(Key.CATALOG_URI), entry.name(Key.CATALOG_TYPE))));
  }

  private String glue(String name) {
    refuse(OF_REST, "is for a REST catalog. Set " + entry.name(Key.CATALOG_TYPE) + " to rest");
    if (!name.matches("[^.]+\\.[^.]+")) {
      throw entry.invalid(Key.NAME, "Give the database and the table, such as sales.orders.");
    }
    put("id", entry.get(Key.CATALOG_ID));
    put("lakeFormation", Optional.of(Boolean.toString(entry.flag(Key.CATALOG_LAKE_FORMATION))));
    return "glue:" + entry.get(Key.CATALOG_ID).orElse("");
  }

  /** The message leaves the value out, since a query could hold a token. */
  private Optional<String> address(Key key) {
    Optional<String> address = entry.endpoint(key);
    if (address.filter(text -> !text.matches("https?://[^\\s?#/][^\\s?#]*")).isPresent()) {
      throw new Refusal(entry.name(key) + " must be an http:// or https:// address with no query.");
    }
    return address;
  }

  private void put(String option, Optional<String> value) {
    value.ifPresent(text -> options.put("iceberg.catalog." + option, text));
  }

  private void refuse(List<Key> keys, String whyAndRemedy) {
    for (Key key : keys) {
      if (entry.get(key).isPresent()) {
        throw new Refusal(
            "%s %s, or remove this setting.".formatted(entry.name(key), whyAndRemedy));
      }
    }
  }
}
