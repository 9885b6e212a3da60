/**
 * The swap protocol: how one set of segments replaces another at a single instant, whatever crashes
 * or races. It sees Pinot only through {@link io.lakesync.core.swap.SwapStore}.
 */
@NullMarked
package io.lakesync.core.swap;

import org.jspecify.annotations.NullMarked;
