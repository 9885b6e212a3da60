package io.lakesync.lake.catalogs.client;

import io.lakesync.lake.api.ListedTable;
import java.util.List;

/**
 * The client of a catalog that gives tables names. Each call ends within a time limit, and reports
 * failure with a {@link io.lakesync.lake.common.ReadRefusedException}. That never quotes the
 * catalog's response, which may hold secrets.
 */
public interface TableCatalog {
  /** What the catalog says now about the table with this full name. */
  CatalogTable lookUp(String name);

  /** The tables and views of a namespace. Their names start with it, spelled as it is given. */
  List<ListedTable> tablesIn(String namespace);
}
