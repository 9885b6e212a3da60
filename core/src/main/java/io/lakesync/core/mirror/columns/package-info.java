/**
 * Resolves the source of each Pinot column, checks that its type can hold the values, and records
 * the result as a recipe.
 */
@NullMarked
package io.lakesync.core.mirror.columns;

import org.jspecify.annotations.NullMarked;
