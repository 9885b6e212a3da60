/**
 * Decides how a new mirror is sorted, partitioned, indexed and replicated: by flags, or by
 * proposals from a sample of the source.
 */
@NullMarked
package io.lakesync.cli.tuning;

import org.jspecify.annotations.NullMarked;
