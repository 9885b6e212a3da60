/** The benchmarks' programs that run on Pinot's class path. */
@NullMarked
package io.lakesync.benchmarks.pinot;

import org.jspecify.annotations.NullMarked;
