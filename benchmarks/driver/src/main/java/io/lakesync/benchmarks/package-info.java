/** Benchmarks, started by {@code benchmarks/run}. */
@NullMarked
package io.lakesync.benchmarks;

import org.jspecify.annotations.NullMarked;
