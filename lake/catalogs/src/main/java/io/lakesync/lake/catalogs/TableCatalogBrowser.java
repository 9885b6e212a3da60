package io.lakesync.lake.catalogs;

import io.lakesync.lake.api.CatalogBrowser;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.ListedTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.catalogs.client.TableCatalog;
import io.lakesync.lake.common.ReadRefusedException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Lists the tables of Glue, Hive Metastore and Unity Catalog. */
public final class TableCatalogBrowser implements CatalogBrowser {
  /** A table in two formats is a Delta table with a copy of its metadata, which can lag. */
  private static final String PREFERRED_FORMAT = "delta";

  @Override
  public boolean browses(String catalogType) {
    return Set.of("glue", "hive", "unity").contains(catalogType);
  }

  @Override
  public List<ListedTable> tablesBeside(Location table) {
    return ask(table, catalog -> catalog.tablesIn(new CatalogOptions(table).namespace()));
  }

  @Override
  public ListedTable describe(Location table) {
    String name = new CatalogOptions(table).table();
    return new ListedTable(name, ask(table, catalog -> catalog.lookUp(name)).kind());
  }

  private static <T> T ask(Location table, Function<TableCatalog, T> question) {
    try {
      return question.apply(TableCatalogFactory.of(table, PREFERRED_FORMAT));
    } catch (ReadRefusedException e) {
      throw new LakeException("Cannot read " + table + ": " + e.getMessage());
    }
  }
}
