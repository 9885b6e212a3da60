/**
 * Runs the lake's libraries in a class loader and on threads of their own, so that they and Pinot's
 * never meet.
 */
@NullMarked
package io.lakesync.core.isolation;

import org.jspecify.annotations.NullMarked;
