/** What every catalog's client implements, takes and returns. */
@NullMarked
package io.lakesync.lake.catalogs.client;

import org.jspecify.annotations.NullMarked;
