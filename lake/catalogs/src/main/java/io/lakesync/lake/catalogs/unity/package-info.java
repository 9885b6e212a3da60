/**
 * The client of Unity Catalog, both the open-source server and Databricks. It finds a Delta table's
 * location, its storage credentials, and the commits that are not in its log yet.
 */
@NullMarked
package io.lakesync.lake.catalogs.unity;

import org.jspecify.annotations.NullMarked;
