package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Turns the settings of an Iceberg table in a REST or Glue catalog into the reader's options. */
final class CatalogSettingsTranslator {
  private static final List<SettingKey> REST_KEYS =
      List.of(
          SettingKey.CATALOG_WAREHOUSE,
          SettingKey.CATALOG_TOKEN_FILE,
          SettingKey.CATALOG_CLIENT_ID,
          SettingKey.CATALOG_CLIENT_SECRET_FILE,
          SettingKey.CATALOG_SCOPE,
          SettingKey.CATALOG_TOKEN_URI);
  private static final List<SettingKey> GLUE_KEYS =
      List.of(SettingKey.CATALOG_ID, SettingKey.CATALOG_LAKE_FORMATION);

  /** Settings that need the table's URI, which for a table in a catalog only the catalog knows. */
  private static final List<SettingKey> PATH_ONLY_KEYS =
      List.of(
          SettingKey.URI,
          SettingKey.FS,
          SettingKey.ADLS_ACCOUNT_KEY_FILE,
          SettingKey.ADLS_SAS_TOKEN_FILE,
          SettingKey.ADLS_CLIENT_SECRET_FILE);

  private final TaskEntryValues entry;
  private final Map<String, String> options = new HashMap<>();

  private CatalogSettingsTranslator(TaskEntryValues entry) {
    this.entry = entry;
  }

  /**
   * The table's location in its catalog, without storage options. Empty for a table given by path.
   */
  static Optional<Location> of(TaskEntryValues entry) {
    CatalogSettingsTranslator catalog = new CatalogSettingsTranslator(entry);
    if (entry.get(SettingKey.NAME).isEmpty()) {
      String why =
          "is for a table in a catalog. Set "
              + entry.name(SettingKey.NAME)
              + " in place of the URI";
      List.of(List.of(SettingKey.CATALOG_TYPE, SettingKey.CATALOG_URI), REST_KEYS, GLUE_KEYS)
          .forEach(keys -> catalog.refuseIfSet(keys, why));
    }
    return entry.get(SettingKey.NAME).map(catalog::location);
  }

  private Location location(String name) {
    refuseIfSet(
        PATH_ONLY_KEYS, "is for a table with a path. Remove " + entry.name(SettingKey.NAME));
    String type = entry.get(SettingKey.CATALOG_TYPE).orElse("rest").toLowerCase(Locale.ROOT);
    String catalog =
        switch (type) {
          case "rest" -> rest(name);
          case "glue" -> glue(name);
          default -> throw entry.invalid(SettingKey.CATALOG_TYPE, "Give rest or glue.");
        };
    options.put("iceberg.name", name);
    put("type", Optional.of(type));
    put("uri", address(SettingKey.CATALOG_URI));
    return new Location(catalog + "#" + name, options);
  }

  private String rest(String name) {
    refuseIfSet(GLUE_KEYS, "is for Glue. Set " + entry.name(SettingKey.CATALOG_TYPE) + " to glue");
    if (!name.matches("[^.]+(\\.[^.]+)+")) {
      throw entry.invalid(
          SettingKey.NAME, "Give the namespace and the table, such as sales.orders.");
    }
    entry.requireAtMostOne(SettingKey.CATALOG_TOKEN_FILE, SettingKey.CATALOG_CLIENT_SECRET_FILE);
    if (entry.get(SettingKey.CATALOG_CLIENT_SECRET_FILE).isEmpty()) {
      refuseIfSet(
          List.of(
              SettingKey.CATALOG_CLIENT_ID, SettingKey.CATALOG_SCOPE, SettingKey.CATALOG_TOKEN_URI),
          "needs a client's secret. Set " + entry.name(SettingKey.CATALOG_CLIENT_SECRET_FILE));
    }
    put("warehouse", entry.get(SettingKey.CATALOG_WAREHOUSE));
    put("token", CredentialFileReader.line(entry, SettingKey.CATALOG_TOKEN_FILE));
    put("clientId", entry.get(SettingKey.CATALOG_CLIENT_ID));
    put("clientSecret", CredentialFileReader.line(entry, SettingKey.CATALOG_CLIENT_SECRET_FILE));
    put("scope", entry.get(SettingKey.CATALOG_SCOPE));
    put("tokenUri", address(SettingKey.CATALOG_TOKEN_URI));
    return address(SettingKey.CATALOG_URI)
        .orElseThrow(
            () ->
                new Refusal(
                    "%s is not set. Set it to the REST catalog's address, or set %s to glue."
                        .formatted(
                            entry.name(SettingKey.CATALOG_URI),
                            entry.name(SettingKey.CATALOG_TYPE))));
  }

  private String glue(String name) {
    refuseIfSet(
        REST_KEYS,
        "is for a REST catalog. Set " + entry.name(SettingKey.CATALOG_TYPE) + " to rest");
    if (!name.matches("[^.]+\\.[^.]+")) {
      throw entry.invalid(
          SettingKey.NAME, "Give the database and the table, such as sales.orders.");
    }
    put("id", entry.get(SettingKey.CATALOG_ID));
    put(
        "lakeFormation",
        Optional.of(Boolean.toString(entry.flag(SettingKey.CATALOG_LAKE_FORMATION))));
    return "glue:" + entry.get(SettingKey.CATALOG_ID).orElse("");
  }

  /** Reads an HTTP address. The error omits the value, since a query string could hold a token. */
  private Optional<String> address(SettingKey key) {
    Optional<String> address = entry.endpoint(key);
    if (address.filter(text -> !text.matches("https?://[^\\s?#/][^\\s?#]*")).isPresent()) {
      throw new Refusal(entry.name(key) + " must be an http:// or https:// address with no query.");
    }
    return address;
  }

  private void put(String option, Optional<String> value) {
    value.ifPresent(text -> options.put("iceberg.catalog." + option, text));
  }

  private void refuseIfSet(List<SettingKey> keys, String whyAndRemedy) {
    for (SettingKey key : keys) {
      if (entry.get(key).isPresent()) {
        throw new Refusal(
            "%s %s, or remove this setting.".formatted(entry.name(key), whyAndRemedy));
      }
    }
  }
}
