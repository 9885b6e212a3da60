/**
 * Reads Delta Lake tables. A slice is one data file with its deletion vector. This package
 * implements the lake API with the help of its subpackages.
 */
@NullMarked
package io.lakesync.lake.delta;

import org.jspecify.annotations.NullMarked;
