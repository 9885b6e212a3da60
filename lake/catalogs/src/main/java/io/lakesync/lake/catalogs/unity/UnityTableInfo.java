package io.lakesync.lake.catalogs.unity;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.lake.common.ReadRefusedException;
import java.util.List;
import java.util.Locale;

/** A table or a view as Unity Catalog describes it: the {@code TableInfo} object of its API. */
record UnityTableInfo(JsonNode json) {
  private static final String DELTA = "delta";

  /** The second is what the feature was called in Delta 4.0. */
  private static final List<String> CATALOG_MANAGED_PROPERTIES =
      List.of("delta.feature.catalogManaged", "delta.feature.catalogOwned-preview");

  String id() {
    return json.path("table_id").asText("");
  }

  String location() {
    return json.path("storage_location").asText("");
  }

  /** The format's name for a Delta table, and a phrase for anything else. */
  String kind() {
    String type = constant("table_type");
    String format = constant("data_source_format");
    if (type.endsWith("VIEW")) {
      return "a " + type.toLowerCase(Locale.ROOT).replace('_', ' ');
    }
    if (!format.equals("DELTA")) {
      return format.isEmpty() ? "a table of no known format" : "a table in " + format + " format";
    }
    return location().isEmpty() ? "a table whose files it does not show" : DELTA;
  }

  boolean isDelta() {
    return kind().equals(DELTA);
  }

  /** A table of type MANAGED need not be: that says only who deletes its files. */
  boolean isCatalogManaged() {
    return CATALOG_MANAGED_PROPERTIES.stream().anyMatch(json.path("properties")::hasNonNull);
  }

  /** The version that last changed the table's metadata, or 0 if the catalog does not say. */
  long lastMetadataVersion() {
    return json.path("properties").path("delta.lastUpdateVersion").asLong(0);
  }

  /** Only Databricks's own engines apply these. The files hold the rows that they hide. */
  void refuseFiltersAndMasks() {
    if (!json.path("row_filter").isEmpty()) {
      throw restricted("a row filter");
    }
    for (JsonNode column : json.path("columns")) {
      if (!column.path("mask").isEmpty()) {
        throw restricted("a mask on column \"" + column.path("name").asText() + "\"");
      }
    }
  }

  private static ReadRefusedException restricted(String restriction) {
    return new ReadRefusedException(
        "the catalog gives it %s, which LakeSync cannot apply. Mirror a copy that holds only what Pinot may show."
            .formatted(restriction));
  }

  /** The field's value if it looks like one of the API's constants, and so is safe to show. */
  private String constant(String field) {
    String value = json.path(field).asText("");
    return value.matches("[A-Z_]{1,40}") ? value : "";
  }
}
