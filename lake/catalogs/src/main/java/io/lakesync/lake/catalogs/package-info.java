/** Opens a table by its name in a catalog, for every format, and lists a catalog's tables. */
@NullMarked
package io.lakesync.lake.catalogs;

import org.jspecify.annotations.NullMarked;
