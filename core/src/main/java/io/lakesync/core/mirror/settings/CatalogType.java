package io.lakesync.core.mirror.settings;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The values of {@code catalog.type}, each with the formats, names and settings that it takes. */
enum CatalogType {
  REST,
  GLUE,
  HIVE,
  UNITY;

  /** As it is written in a table config. */
  String text() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean names(TaskType format) {
    return switch (this) {
      case REST -> format == TaskType.ICEBERG;
      case UNITY -> format == TaskType.DELTA;
      case GLUE, HIVE -> true;
    };
  }

  /** Whether a setting under {@code catalog.} applies to this type. */
  boolean takes(SettingKey key) {
    Set<CatalogType> types =
        switch (key) {
          case CATALOG_WAREHOUSE, CATALOG_SIGNING_NAME -> Set.of(REST);
          case CATALOG_TOKEN_FILE,
              CATALOG_CLIENT_ID,
              CATALOG_CLIENT_SECRET_FILE,
              CATALOG_SCOPE,
              CATALOG_TOKEN_URI ->
              Set.of(REST, UNITY);
          case CATALOG_ID, CATALOG_LAKE_FORMATION -> Set.of(GLUE);
          default -> Set.of(values());
        };
    return types.contains(this);
  }

  boolean isFullName(List<String> parts) {
    return !parts.contains("")
        && switch (this) {
          case REST -> parts.size() >= 2;
          case GLUE, HIVE -> parts.size() == 2;
          case UNITY -> parts.size() == 3;
        };
  }

  String nameForm() {
    return switch (this) {
      case REST -> "the namespace and the table, such as sales.orders";
      case GLUE, HIVE -> "the database and the table, such as sales.orders";
      case UNITY -> "the catalog, the schema and the table, such as main.sales.orders";
    };
  }
}
