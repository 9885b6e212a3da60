package io.lakesync.lake.api;

import java.util.List;

/**
 * Lists a catalog's tables and tells their formats. Implementations are found through {@link
 * java.util.ServiceLoader}, and report failure with a {@link LakeException}.
 */
public interface CatalogBrowser {
  /** Whether this browser is the one for a {@link Location#catalogType}. */
  boolean browses(String catalogType);

  /** Everything in the namespace of the named table, which itself need not exist. */
  List<ListedTable> tablesBeside(Location table);

  /** What the catalog holds under the table's name. */
  ListedTable describe(Location table);
}
