package io.lakesync.lake.api;

import org.jspecify.annotations.Nullable;

/**
 * What a table's metadata promises about one column of one slice. It may be looser than the truth,
 * and never tighter. Values are in the class that {@link Type.Kind} names.
 *
 * @param min no value is smaller, or null if that is not known; strings order by code point
 * @param max no value is greater, or null if that is not known; NaN is the greatest number
 * @param nulls whether a row may be null
 * @param values whether a row may have a value
 */
public record Bounds(@Nullable Object min, @Nullable Object max, boolean nulls, boolean values) {
  public static final Bounds UNKNOWN = new Bounds(null, null, true, true);

  /** Every row has this value, as in a partition column. */
  public static Bounds exactly(@Nullable Object value) {
    return new Bounds(value, value, value == null, value != null);
  }
}
