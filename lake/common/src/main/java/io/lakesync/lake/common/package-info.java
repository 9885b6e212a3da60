/**
 * What the formats' readers share: refusals, conversions, JSON, digests, and batches of bounded
 * size.
 */
@NullMarked
package io.lakesync.lake.common;

import org.jspecify.annotations.NullMarked;
