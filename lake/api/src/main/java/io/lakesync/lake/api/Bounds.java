package io.lakesync.lake.api;

import org.jspecify.annotations.Nullable;

/**
 * The range of one column's values in one slice, according to the table's metadata. The range may
 * be wider than the actual values, but never narrower. {@link Type.Kind} gives the Java class of
 * the two limits.
 *
 * @param min a lower bound, or null if none is known; strings are ordered by code point
 * @param max an upper bound, or null if none is known; NaN counts as the greatest number
 * @param nulls whether the column may hold nulls
 * @param values whether the column may hold anything other than null
 */
public record Bounds(@Nullable Object min, @Nullable Object max, boolean nulls, boolean values) {
  public static final Bounds UNKNOWN = new Bounds(null, null, true, true);

  /** The bounds of a column that has this value in every row, such as a partition column. */
  public static Bounds exactly(@Nullable Object value) {
    return new Bounds(value, value, value == null, value != null);
  }
}
