/** The clients of Hive Metastore and AWS Glue, which record tables in the same way. */
@NullMarked
package io.lakesync.lake.catalogs.metastore;

import org.jspecify.annotations.NullMarked;
