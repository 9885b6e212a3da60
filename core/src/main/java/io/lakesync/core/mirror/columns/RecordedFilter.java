package io.lakesync.core.mirror.columns;

import io.lakesync.lake.api.Field;
import java.util.List;

/**
 * What a recipe records of {@code lakesync.filter}.
 *
 * @param paths each column or path that the filter reads, from the top-level column down
 * @param dated whether the filter uses the current date
 */
public record RecordedFilter(String sql, List<List<Field>> paths, boolean dated) {
  /** No filter. */
  public static final RecordedFilter ALL = new RecordedFilter("", List.of(), false);
}
