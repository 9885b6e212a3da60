/** Open-source Unity Catalog's server in a process of its own, with a writer of its tables. */
@NullMarked
package io.lakesync.testing.unity;

import org.jspecify.annotations.NullMarked;
