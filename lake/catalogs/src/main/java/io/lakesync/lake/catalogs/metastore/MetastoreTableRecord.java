package io.lakesync.lake.catalogs.metastore;

import io.lakesync.lake.catalogs.client.CatalogTable;
import java.util.Locale;
import java.util.Map;

/**
 * A table as Hive Metastore and Glue record it. Neither has a field for the lake format, so this
 * works it out from the marks that Spark, Hudi's Hive sync, Iceberg, Trino and Athena leave. A text
 * that the catalog omits is empty.
 *
 * @param tableType Hive's own, such as {@code EXTERNAL_TABLE}
 */
record MetastoreTableRecord(
    String name,
    String tableType,
    Map<String, String> parameters,
    String location,
    String inputFormat,
    Map<String, String> serdeParameters) {

  /** The end of the location that Spark makes up for a table that Hive itself cannot read. */
  private static final String PLACEHOLDER = "-__PLACEHOLDER__";

  /**
   * The table's format and location.
   *
   * @param preferredFormat decides for a Delta or Hudi table that also has Iceberg metadata
   */
  CatalogTable interpret(String preferredFormat) {
    if (tableType.endsWith("_VIEW")) {
      return CatalogTable.unreadable("a view");
    }
    String metadataFile = value(parameters, "metadata_location");
    boolean prefersAnother = !preferredFormat.equals("iceberg") && isMarkedAs(preferredFormat);
    if (isMarkedAs("iceberg") && !metadataFile.isEmpty() && !prefersAnother) {
      return CatalogTable.at("iceberg", metadataFile);
    }
    if (isMarkedAs("delta")) {
      return CatalogTable.at("delta", root());
    }
    if (isMarkedAs("hudi") || inputFormat.contains(".Hoodie")) {
      return isReadOptimizedView()
          ? CatalogTable.unreadable(
              "the read-optimized view of a Hudi table (the name that ends in _rt has all its"
                  + " rows)")
          : CatalogTable.at("hudi", root());
    }
    return CatalogTable.unreadable(
        isMarkedAs("iceberg")
            ? "an Iceberg table with no metadata_location (mirror it by its path)"
            : "a plain Hive table");
  }

  private boolean isMarkedAs(String format) {
    return value(parameters, "table_type").equalsIgnoreCase(format)
        || value(parameters, "spark.sql.sources.provider").equalsIgnoreCase(format)
        || value(parameters, "storage_handler")
            .toLowerCase(Locale.ROOT)
            .endsWith(format + "storagehandler");
  }

  /** Hive sync lists a merge-on-read table twice. Queries of this twin skip the log files. */
  private boolean isReadOptimizedView() {
    String flag = value(serdeParameters, "hoodie.query.as.ro.table");
    return flag.isEmpty()
        ? name.endsWith("_ro") && !inputFormat.contains("Realtime")
        : Boolean.parseBoolean(flag);
  }

  /**
   * Spark reads the SerDe's path, and so does this. Hive sync can leave that without a scheme,
   * which only the location then has.
   */
  private String root() {
    String path = value(serdeParameters, "path");
    boolean hasLocation = !location.isEmpty() && !location.contains(PLACEHOLDER);
    return hasLocation && (path.isEmpty() || path.startsWith("/")) ? location : path;
  }

  /** Engines differ in the letter case of these keys. */
  private static String value(Map<String, String> properties, String key) {
    return properties.entrySet().stream()
        .filter(property -> property.getKey().equalsIgnoreCase(key))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }
}
