package io.lakesync.core.mirror.schema;

import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the excluded fields whose values a Pinot column would hold. A place in the source is given
 * by its keys: the names of the column, struct fields and map keys that lead to it, with nothing
 * for a step into a list.
 */
public final class ExcludedFieldFinder {
  private final NestedNameListMatcher table;
  private final Map<List<String>, NestedNameListMatcher> matcherByKeys = new HashMap<>();

  /** The keys of the fields, present or dropped, that each excluded name covers. */
  private final Map<String, List<List<String>>> fieldsByName = new HashMap<>();

  /**
   * Prepares to look among these source columns.
   *
   * @param excluded the names in {@code lakesync.excludeColumns}
   * @param delimiter that of the table's {@code complexTypeConfig}
   */
  public ExcludedFieldFinder(
      List<String> excluded,
      Optional<String> delimiter,
      List<Field> columns,
      ColumnNameHistory history) {
    this.table = NestedNameListMatcher.ofTyped(excluded, delimiter);
    visit(List.of(), table, columns, history.after(columns).columns());
  }

  /** The excluded names that mean the value at these keys, or something that it lies in. */
  public List<String> covering(String pinotColumn, List<String> keys) {
    // The Pinot column's own name counts too, unless the source has a field of that name.
    Optional<String> ownName = table.find(pinotColumn).filter(n -> !fieldsByName.containsKey(n));
    return Stream.concat(matcherAt(keys).covering().stream(), ownName.stream()).toList();
  }

  /**
   * The excluded names that mean something inside the value at these keys. A name that no field has
   * counts, since it may be a map's key or a field to come.
   */
  public List<String> inside(List<String> keys, Type type) {
    return matcherAt(keys).partsOf(type).stream()
        .filter(
            name ->
                fieldsByName.getOrDefault(name, List.of(keys)).stream()
                    .anyMatch(field -> startsWith(field, keys)))
        .toList();
  }

  private NestedNameListMatcher matcherAt(List<String> keys) {
    NestedNameListMatcher matcher = table;
    for (int i = 0; i < keys.size(); i++) {
      matcher =
          matcherByKeys.getOrDefault(keys.subList(0, i + 1), matcher.step(List.of(keys.get(i))));
    }
    return matcher;
  }

  private void visit(
      List<String> parentKeys,
      NestedNameListMatcher parent,
      List<Field> fields,
      List<ColumnNameHistory.Entry> history) {
    for (int i = 0; i < history.size(); i++) {
      ColumnNameHistory.Entry entry = history.get(i);
      List<String> keys = Stream.concat(parentKeys.stream(), Stream.of(entry.name())).toList();
      NestedNameListMatcher matcher = parent.step(entry.allNames());
      for (String name : matcher.covering()) {
        fieldsByName.computeIfAbsent(name, first -> new ArrayList<>()).add(keys);
      }
      // The entries after those of the fields are of dropped ones.
      if (i < fields.size()) {
        matcherByKeys.put(keys, matcher);
        visitInside(keys, matcher, fields.get(i).type(), entry);
      }
    }
  }

  private void visitInside(
      List<String> keys, NestedNameListMatcher matcher, Type type, ColumnNameHistory.Entry entry) {
    if (type.kind() == Type.Kind.LIST) {
      visitInside(keys, matcher, type.child(0), entry.children().get(0));
    } else if (type.kind() == Type.Kind.STRUCT) {
      visit(keys, matcher, type.children(), entry.children());
    }
  }

  private static boolean startsWith(List<String> keys, List<String> start) {
    return keys.size() >= start.size() && keys.subList(0, start.size()).equals(start);
  }
}
