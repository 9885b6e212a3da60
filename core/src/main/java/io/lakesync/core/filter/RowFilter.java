package io.lakesync.core.filter;

import io.lakesync.core.filter.SqlExpression.Call;
import io.lakesync.core.filter.SqlExpression.Name;
import io.lakesync.core.mirror.columns.FormerNames;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.SourceFieldFinder;
import io.lakesync.core.mirror.columns.TypeCompatibility;
import io.lakesync.core.mirror.paths.PathStep;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.lake.api.Field;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A {@code lakesync.filter}, bound to one snapshot's columns and to one current date. */
public final class RowFilter {
  private final List<Field> columns = new ArrayList<>();
  private final Set<List<Field>> paths = new LinkedHashSet<>();
  private final PrunableRowCondition condition;
  private final Optional<FilterColumn> windowColumn;
  private final RecordedFilter selection;

  /**
   * Parses the SQL and resolves its columns.
   *
   * @throws Refusal if the filter is not supported, or does not suit the columns
   */
  public RowFilter(String sql, List<Field> available, LocalDate today) {
    this(sql, available, FormerNames.NONE, today);
  }

  /** The same for a source with renamed columns, whose former names the SQL may use. */
  public RowFilter(String sql, List<Field> available, FormerNames formerNames, LocalDate today) {
    ConstantEvaluator constants = new ConstantEvaluator(today);
    SourceFieldFinder source = new SourceFieldFinder(available, formerNames);
    SqlExpression parsed = FilterParser.parse(sql);
    this.condition =
        new PredicateCompiler(name -> column(name, source), constants).of(parsed).isTrue();
    this.windowColumn =
        parsed instanceof Call call
            ? call.windowColumn().map(name -> column(name, source))
            : Optional.empty();
    this.selection =
        new RecordedFilter(sql, List.copyOf(paths), constants.usedCurrentDate(), formerNames);
  }

  /**
   * Validates a filter without its source table. Each column is treated as NULL, which fits any
   * type.
   */
  public static void validate(String sql) {
    new PredicateCompiler(name -> FilterConstant.NULL, new ConstantEvaluator(LocalDate.EPOCH))
        .of(FilterParser.parse(sql));
  }

  /** What a recipe records of the filter. It does not depend on the date. */
  public RecordedFilter selection() {
    return selection;
  }

  /** The top-level source columns that the filter reads. */
  List<Field> columns() {
    return columns;
  }

  PrunableRowCondition condition() {
    return condition;
  }

  /** The column that is compared with the current date, if the filter is a moving window. */
  Optional<FilterColumn> windowColumn() {
    return windowColumn;
  }

  private FilterColumn column(Name name, SourceFieldFinder source) {
    List<Field> path = source.find(name.steps());
    if (path.isEmpty()) {
      refuseCastOfTypedColumn(name.steps(), source);
      throw FilterErrorFactory.of(
          "reads \"%s\", but the source has no such column.%s Use its present name, or take it out"
              + " of the filter.",
          name, source.explainMissing(name.steps()) + FormerNames.UNKNOWN_RENAME);
    }
    Field topLevel = path.get(0);
    if (TypeCompatibility.declared(ResolvedFieldPaths.leafType(path)).isEmpty()) {
      throw FilterErrorFactory.of(
          "reads \"%s\", but LakeSync cannot read the type %s. Take it out of the filter.",
          name, ResolvedFieldPaths.leafType(path));
    }
    paths.add(path);
    if (!columns.contains(topLevel)) {
      columns.add(topLevel);
    }
    return FilterColumn.at(columns.indexOf(topLevel), path, name.castMode());
  }

  private static void refuseCastOfTypedColumn(List<PathStep> steps, SourceFieldFinder source) {
    int last = steps.size() - 1;
    List<Field> cast =
        steps.get(last) instanceof PathStep.Cast ? source.find(steps.subList(0, last)) : List.of();
    if (!cast.isEmpty()) {
      throw FilterErrorFactory.of(
          "casts \"%s\", which is %s. Only a variant can be cast. Compare the column itself with a"
              + " value of its own type.",
          ResolvedFieldPaths.text(cast), ResolvedFieldPaths.leafType(cast));
    }
  }
}
