/** Builds segments of a Delta table outside any cluster, and reads them with Pinot's own loader. */
@NullMarked
package io.lakesync.testing.builders;

import org.jspecify.annotations.NullMarked;
