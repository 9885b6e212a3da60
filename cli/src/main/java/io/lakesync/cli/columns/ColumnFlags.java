package io.lakesync.cli.columns;

import java.util.List;

/**
 * The flags of {@code lakesync init} that decide a mirror's columns, as the names that were typed.
 *
 * @param only the columns to mirror, or empty for all
 * @param flatten may hold {@link #EVERY}
 * @param multiValue may hold {@link #EVERY}
 */
public record ColumnFlags(
    List<String> only,
    List<String> exclude,
    List<String> flatten,
    List<String> unnest,
    List<String> multiValue) {
  /** Stands for each column that a flag can apply to. */
  public static final String EVERY = "*";

  public static final ColumnFlags NONE =
      new ColumnFlags(List.of(), List.of(), List.of(), List.of(), List.of());
}
