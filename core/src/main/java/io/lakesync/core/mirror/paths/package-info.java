/**
 * Paths into nested values, such as {@code items[0].sku} and {@code payload:user.id}: their syntax,
 * and how to get the value at the end of one. Column settings and filters share them.
 */
@NullMarked
package io.lakesync.core.mirror.paths;

import org.jspecify.annotations.NullMarked;
