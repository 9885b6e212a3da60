/** A codec that parquet-java looks for by a name in this package, and that Hadoop lacks. */
@NullMarked
package org.apache.hadoop.io.compress;

import org.jspecify.annotations.NullMarked;
