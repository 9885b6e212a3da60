package io.lakesync.lake.iceberg.source;

import io.lakesync.lake.api.CatalogBrowser;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.ListedTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.common.ReadRefusedException;
import java.util.List;

/** Lists the tables of an Iceberg REST catalog, which are all Iceberg tables. */
public final class RestCatalogBrowser implements CatalogBrowser {
  private static final String FORMAT = "iceberg";

  @Override
  public boolean browses(String catalogType) {
    return catalogType.equals("rest");
  }

  @Override
  public List<ListedTable> tablesBeside(Location table) {
    try {
      return new RestCatalogClient(table)
          .tablesInNamespace().stream().map(name -> new ListedTable(name, FORMAT)).toList();
    } catch (ReadRefusedException e) {
      throw new LakeException("Cannot list " + table + ": " + e.getMessage());
    }
  }

  /** Makes no request. If the table is missing, opening it says so. */
  @Override
  public ListedTable describe(Location table) {
    return new ListedTable(new CatalogOptions(table).table(), FORMAT);
  }
}
