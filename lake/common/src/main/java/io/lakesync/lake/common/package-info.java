/** Code that the readers of all formats share: errors, conversions, JSON, digests and batching. */
@NullMarked
package io.lakesync.lake.common;

import org.jspecify.annotations.NullMarked;
