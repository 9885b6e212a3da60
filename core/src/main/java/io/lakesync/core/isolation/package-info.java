/**
 * Runs the lake formats' libraries in their own class loader and on their own threads, so that they
 * cannot clash with Pinot's libraries.
 */
@NullMarked
package io.lakesync.core.isolation;

import org.jspecify.annotations.NullMarked;
