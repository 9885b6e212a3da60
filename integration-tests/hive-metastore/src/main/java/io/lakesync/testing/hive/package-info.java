/** The process of a real Hive Metastore. */
@NullMarked
package io.lakesync.testing.hive;

import org.jspecify.annotations.NullMarked;
