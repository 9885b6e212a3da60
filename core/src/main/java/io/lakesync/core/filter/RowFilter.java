package io.lakesync.core.filter;

import io.lakesync.core.filter.SqlExpression.Call;
import io.lakesync.core.filter.SqlExpression.Name;
import io.lakesync.core.mirror.columns.RecipeFilter;
import io.lakesync.core.mirror.columns.SourceFieldFinder;
import io.lakesync.core.mirror.columns.TypeCompatibility;
import io.lakesync.lake.api.Field;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A filter, as it reads one snapshot's columns on one day. */
public final class RowFilter {
  private final List<Field> columns = new ArrayList<>();
  private final Set<List<Field>> paths = new LinkedHashSet<>();
  private final RowCondition condition;
  private final Optional<FilterColumn> window;
  private final RecipeFilter selection;

  /**
   * Binds it.
   *
   * @throws Refusal if it is not supported, or does not suit the columns
   */
  public RowFilter(String sql, List<Field> available, LocalDate today) {
    ConstantEvaluator constants = new ConstantEvaluator(today);
    SourceFieldFinder source = new SourceFieldFinder(available);
    SqlExpression parsed = FilterParser.parse(sql);
    this.condition =
        new PredicateCompiler(name -> column(name, source), constants).of(parsed).isTrue();
    this.window =
        parsed instanceof Call call
            ? call.windowed().map(name -> column(name, source))
            : Optional.empty();
    this.selection = new RecipeFilter(sql, List.copyOf(paths), constants.dated());
  }

  /**
   * Refuses what could be no table's filter. Every column counts as a null, which suits any type.
   */
  public static void check(String sql) {
    new PredicateCompiler(name -> FilterConstant.NULL, new ConstantEvaluator(LocalDate.EPOCH))
        .of(FilterParser.parse(sql));
  }

  /** What a recipe records of it, which is the same on every day. */
  public RecipeFilter selection() {
    return selection;
  }

  /** The top-level columns that it reads. */
  List<Field> columns() {
    return columns;
  }

  RowCondition condition() {
    return condition;
  }

  /** The column along which the window moves, if there is one. */
  Optional<FilterColumn> window() {
    return window;
  }

  private FilterColumn column(Name name, SourceFieldFinder source) {
    List<Field> path = source.find(name.parts());
    if (path.isEmpty()) {
      throw FilterRefusal.of(
          "reads \"%s\", but the source has no such column. Use its present name, or take it out of"
              + " the filter.",
          name);
    }
    Field top = path.get(0);
    if (TypeCompatibility.declared(top.type()).isEmpty()) {
      throw FilterRefusal.of(
          "reads \"%s\", but LakeSync cannot read the type %s. Take it out of the filter.",
          name, top.type());
    }
    paths.add(path);
    if (!columns.contains(top)) {
      columns.add(top);
    }
    return FilterColumn.at(columns.indexOf(top), path);
  }
}
