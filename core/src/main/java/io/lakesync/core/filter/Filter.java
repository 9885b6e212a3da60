package io.lakesync.core.filter;

import io.lakesync.core.filter.Expression.Call;
import io.lakesync.core.filter.Expression.Name;
import io.lakesync.core.mirror.columns.ColumnTypes;
import io.lakesync.core.mirror.columns.Selection;
import io.lakesync.core.mirror.columns.SourceColumns;
import io.lakesync.lake.api.Field;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A filter, as it reads one snapshot's columns on one day. */
public final class Filter {
  private final List<Field> columns = new ArrayList<>();
  private final Set<List<Field>> paths = new LinkedHashSet<>();
  private final Condition condition;
  private final Optional<Column> window;
  private final Selection selection;

  /**
   * Binds it.
   *
   * @throws Refusal if it is not supported, or does not suit the columns
   */
  public Filter(String sql, List<Field> available, LocalDate today) {
    Constants constants = new Constants(today);
    SourceColumns source = new SourceColumns(available);
    Expression parsed = Parser.parse(sql);
    this.condition = new Predicates(name -> column(name, source), constants).of(parsed).isTrue();
    this.window =
        parsed instanceof Call call
            ? call.windowed().map(name -> column(name, source))
            : Optional.empty();
    this.selection = new Selection(sql, List.copyOf(paths), constants.dated());
  }

  /**
   * Refuses what could be no table's filter. Every column counts as a null, which suits any type.
   */
  public static void check(String sql) {
    new Predicates(name -> Constant.NULL, new Constants(LocalDate.EPOCH)).of(Parser.parse(sql));
  }

  /** What a recipe records of it, which is the same on every day. */
  public Selection selection() {
    return selection;
  }

  /** The top-level columns that it reads. */
  List<Field> columns() {
    return columns;
  }

  Condition condition() {
    return condition;
  }

  /** The column along which the window moves, if there is one. */
  Optional<Column> window() {
    return window;
  }

  private Column column(Name name, SourceColumns source) {
    List<Field> path = source.find(name.parts());
    if (path.isEmpty()) {
      throw Fault.of(
          "reads \"%s\", but the source has no such column. Use its present name, or take it out of"
              + " the filter.",
          name);
    }
    Field top = path.get(0);
    if (ColumnTypes.declared(top.type()).isEmpty()) {
      throw Fault.of(
          "reads \"%s\", but LakeSync cannot read the type %s. Take it out of the filter.",
          name, top.type());
    }
    paths.add(path);
    if (!columns.contains(top)) {
      columns.add(top);
    }
    return Column.at(columns.indexOf(top), path);
  }
}
