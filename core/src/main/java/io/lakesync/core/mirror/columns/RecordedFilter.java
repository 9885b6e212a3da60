package io.lakesync.core.mirror.columns;

import io.lakesync.lake.api.Field;
import java.util.List;
import java.util.Objects;

/**
 * What a recipe records of {@code lakesync.filter}.
 *
 * @param paths each column or path that the filter reads, from the top-level column down
 * @param dated whether the filter uses the current date
 * @param formerNames with which a minion resolves the SQL's names as the controller did
 */
public record RecordedFilter(
    String sql, List<List<Field>> paths, boolean dated, FormerNames formerNames) {
  /** No filter. */
  public static final RecordedFilter ALL =
      new RecordedFilter("", List.of(), false, FormerNames.NONE);

  /** Accepts a null for {@code formerNames}, which plans stored by an earlier release have. */
  public RecordedFilter {
    formerNames = Objects.requireNonNullElse(formerNames, FormerNames.NONE);
  }
}
