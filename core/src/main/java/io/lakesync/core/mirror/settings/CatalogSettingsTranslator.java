package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the settings of a table that a catalog names into the reader's options. */
final class CatalogSettingsTranslator {
  private static final List<SettingKey> CATALOG_KEYS =
      Stream.of(SettingKey.values()).filter(key -> key.name().startsWith("CATALOG_")).toList();

  /** Settings that need the table's URI, which for a table in a catalog only the catalog knows. */
  private static final List<SettingKey> PATH_ONLY_KEYS =
      List.of(
          SettingKey.URI,
          SettingKey.FS,
          SettingKey.ADLS_ACCOUNT_KEY_FILE,
          SettingKey.ADLS_SAS_TOKEN_FILE,
          SettingKey.ADLS_CLIENT_SECRET_FILE);

  private static final Pattern THRIFT_ADDRESS =
      Pattern.compile("thrift://([\\w.-]+|\\[[0-9a-f:.]+])(?::(\\d{1,5}))?/*");
  private static final int DEFAULT_THRIFT_PORT = 9083;
  private static final int MAX_PORT = 65_535;

  private final ValidatedTaskEntry entry;
  private final Map<String, String> options = new HashMap<>();

  private CatalogSettingsTranslator(ValidatedTaskEntry entry) {
    this.entry = entry;
  }

  /**
   * The table's location in its catalog, without storage options. Empty for a table given by path.
   */
  static Optional<Location> of(ValidatedTaskEntry entry) {
    CatalogSettingsTranslator catalog = new CatalogSettingsTranslator(entry);
    if (entry.get(SettingKey.NAME).isEmpty()) {
      catalog.refuseIfSet(
          CATALOG_KEYS,
          "is for a table in a catalog. Set %s in place of the URI"
              .formatted(entry.name(SettingKey.NAME)));
    }
    return entry.get(SettingKey.NAME).map(catalog::location);
  }

  private Location location(String name) {
    refuseIfSet(
        PATH_ONLY_KEYS,
        "is for a table with a path. Remove it to mirror the table by its name, or else remove "
            + entry.name(SettingKey.NAME));
    CatalogType type = type();
    for (SettingKey key : CATALOG_KEYS) {
      if (!type.takes(key)) {
        refuseIfSet(
            List.of(key),
            "does not apply to a %s catalog. Change %s"
                .formatted(type.text(), entry.name(SettingKey.CATALOG_TYPE)));
      }
    }
    if (!type.isFullName(List.of(name.split("\\.", -1)))) {
      throw entry.invalid(SettingKey.NAME, "Give " + type.nameForm() + ".");
    }
    Optional<String> address =
        type == CatalogType.HIVE ? thriftAddresses() : httpAddress(SettingKey.CATALOG_URI);
    put("table", Optional.of(name));
    put("type", Optional.of(type.text()));
    put("uri", address);
    put("warehouse", entry.get(SettingKey.CATALOG_WAREHOUSE));
    put("id", entry.get(SettingKey.CATALOG_ID));
    put(
        "lakeFormation",
        Optional.of("true").filter(on -> entry.flag(SettingKey.CATALOG_LAKE_FORMATION)));
    putLogIn();
    String catalog =
        type == CatalogType.GLUE
            ? "glue:" + entry.get(SettingKey.CATALOG_ID).orElse("")
            : address.orElseThrow(() -> noAddress(type));
    return new Location(catalog + "#" + name, options);
  }

  private CatalogType type() {
    Predicate<CatalogType> possible = type -> type.names(entry.type());
    String remedy =
        Stream.of(CatalogType.values())
            .filter(possible)
            .map(CatalogType::text)
            .collect(Collectors.joining(", ", "Give one of ", "."));
    Optional<String> typed = entry.get(SettingKey.CATALOG_TYPE);
    return Stream.of(CatalogType.values())
        .filter(possible)
        .filter(type -> type.text().equalsIgnoreCase(typed.orElse(CatalogType.REST.text())))
        .findAny()
        .orElseThrow(
            () ->
                typed.isPresent()
                    ? entry.invalid(SettingKey.CATALOG_TYPE, remedy)
                    : new Refusal(entry.name(SettingKey.CATALOG_TYPE) + " is not set. " + remedy));
  }

  private void putLogIn() {
    entry.requireAtMostOne(
        SettingKey.CATALOG_TOKEN_FILE,
        SettingKey.CATALOG_CLIENT_SECRET_FILE,
        SettingKey.CATALOG_SIGNING_NAME);
    if (entry.get(SettingKey.CATALOG_CLIENT_SECRET_FILE).isEmpty()) {
      refuseIfSet(
          List.of(
              SettingKey.CATALOG_CLIENT_ID, SettingKey.CATALOG_SCOPE, SettingKey.CATALOG_TOKEN_URI),
          "needs a client's secret. Set " + entry.name(SettingKey.CATALOG_CLIENT_SECRET_FILE));
    }
    put("token", CredentialFileReader.line(entry, SettingKey.CATALOG_TOKEN_FILE));
    put("clientId", entry.get(SettingKey.CATALOG_CLIENT_ID));
    put("clientSecret", CredentialFileReader.line(entry, SettingKey.CATALOG_CLIENT_SECRET_FILE));
    put("scope", entry.get(SettingKey.CATALOG_SCOPE));
    put("tokenUri", httpAddress(SettingKey.CATALOG_TOKEN_URI));
    put("signingName", entry.get(SettingKey.CATALOG_SIGNING_NAME).map(this::signingName));
  }

  private String signingName(String typed) {
    if (!typed.matches("[A-Za-z0-9-]+")) {
      throw entry.invalid(
          SettingKey.CATALOG_SIGNING_NAME, "Give an AWS service's name, such as s3tables or glue.");
    }
    if (entry.get(SettingKey.S3_REGION).isEmpty()
        && !entry.hadoop().containsKey("fs.s3a.endpoint.region")) {
      refuseIfSet(
          List.of(SettingKey.CATALOG_SIGNING_NAME),
          "needs a region to sign for. Set " + entry.name(SettingKey.S3_REGION));
    }
    return typed.toLowerCase(Locale.ROOT);
  }

  private Refusal noAddress(CatalogType type) {
    return new Refusal(
        "%s is not set. Set it to the %s catalog's address, or change %s."
            .formatted(
                entry.name(SettingKey.CATALOG_URI),
                type.text(),
                entry.name(SettingKey.CATALOG_TYPE)));
  }

  /** The error omits the value, since a query string could hold a token. */
  private Optional<String> httpAddress(SettingKey key) {
    Optional<String> address = entry.endpoint(key);
    if (address.filter(text -> !text.matches("https?://[^\\s?#/][^\\s?#]*")).isPresent()) {
      throw new Refusal(entry.name(key) + " must be an http:// or https:// address with no query.");
    }
    return address;
  }

  /** Reads a list in the form of {@code hive.metastore.uris}, and gives each address its port. */
  private Optional<String> thriftAddresses() {
    return entry.endpoint(SettingKey.CATALOG_URI).map(this::withPorts);
  }

  private String withPorts(String list) {
    List<String> addresses = new ArrayList<>();
    for (String typed : list.toLowerCase(Locale.ROOT).split(",", -1)) {
      Matcher address = THRIFT_ADDRESS.matcher(typed.strip());
      int port = 0;
      if (address.matches()) {
        port = address.group(2) == null ? DEFAULT_THRIFT_PORT : Integer.parseInt(address.group(2));
      }
      if (port < 1 || port > MAX_PORT) {
        throw new Refusal(
            entry.name(SettingKey.CATALOG_URI)
                + " must be an address such as thrift://host:9083, or several with commas between"
                + " them.");
      }
      addresses.add("thrift://" + address.group(1) + ":" + port);
    }
    return String.join(",", addresses);
  }

  private void put(String option, Optional<String> value) {
    value.ifPresent(text -> options.put(Location.CATALOG_OPTION_PREFIX + option, text));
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
