/** Formats counts, sizes, durations and rates for people. */
@NullMarked
package io.lakesync.cli.units;

import org.jspecify.annotations.NullMarked;
