package io.lakesync.lake.api;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The names that a table's columns, and the fields inside them, have had. Among the fields of one
 * struct, a name leads only to the field that had it last, so the name of a dropped column never
 * falls back to an earlier holder. Letter case does not tell names apart.
 */
public record ColumnNameHistory(List<Entry> columns) {
  public static final ColumnNameHistory EMPTY = new ColumnNameHistory(List.of());

  /**
   * One column or nested field, which may have been dropped.
   *
   * @param id its {@link Field#idAcrossRenames}
   * @param formerNames its earlier names that no other field has taken since
   * @param lostNames its other earlier names
   */
  public record Entry(
      String id,
      String name,
      List<String> formerNames,
      List<String> lostNames,
      List<Entry> children) {

    /** Every name that it has ever had. */
    public List<String> allNames() {
      return Stream.of(List.of(name), formerNames, lostNames).flatMap(List::stream).toList();
    }
  }

  /**
   * The history once the table has these columns. At every level, its first entries are those of
   * the fields, in their order.
   */
  public ColumnNameHistory after(List<Field> fields) {
    return new ColumnNameHistory(after(columns, fields));
  }

  /**
   * The history for a table that takes this one's place. Its ids mean other fields, so only a
   * field's present name links it to the former ones.
   */
  public ColumnNameHistory withoutIds() {
    return new ColumnNameHistory(withoutIds(columns));
  }

  private static List<Entry> withoutIds(List<Entry> entries) {
    return entries.stream()
        .map(e -> new Entry("", e.name(), e.formerNames(), e.lostNames(), withoutIds(e.children())))
        .toList();
  }

  private static List<Entry> after(List<Entry> entries, List<Field> fields) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    fields.forEach(field -> names.add(field.name()));
    Set<String> ids = fields.stream().map(Field::idAcrossRenames).collect(Collectors.toSet());
    Map<String, Entry> byId = new HashMap<>();
    Map<String, Entry> dropped = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Entry entry : entries) {
      if (ids.contains(entry.id())) {
        byId.put(entry.id(), entry);
      } else {
        dropped.put(entry.name(), entry);
      }
    }
    List<Entry> next = new ArrayList<>();
    for (Field field : fields) {
      // A new field with a dropped one's name succeeds it, as after a REPLACE TABLE.
      Entry old = byId.getOrDefault(field.idAcrossRenames(), dropped.get(field.name()));
      if (old == null) {
        old = new Entry(field.idAcrossRenames(), field.name(), List.of(), List.of(), List.of());
      }
      List<Entry> children = after(old.children(), field.type().children());
      next.add(updated(old, field.idAcrossRenames(), field.name(), names, children));
    }
    dropped.values().stream()
        .filter(old -> !names.contains(old.name()))
        .forEach(old -> next.add(updated(old, old.id(), old.name(), names, old.children())));
    return next;
  }

  private static Entry updated(
      Entry old, String id, String name, Set<String> taken, List<Entry> children) {
    List<String> former =
        Stream.concat(old.formerNames().stream(), Stream.of(old.name()))
            .filter(earlier -> !taken.contains(earlier) && !earlier.equals(name))
            .toList();
    List<String> lost =
        old.allNames().stream()
            .filter(earlier -> !former.contains(earlier) && !earlier.equalsIgnoreCase(name))
            .toList();
    return new Entry(id, name, former, lost, children);
  }
}
