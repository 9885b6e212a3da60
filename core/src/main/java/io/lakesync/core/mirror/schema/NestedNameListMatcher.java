package io.lakesync.core.mirror.schema;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;

/**
 * Matches a list of names such as {@code address.zip} against a source's fields, one level of
 * nesting at a time, in any letter case and by any name that a field has had.
 *
 * @param listed in lower case
 * @param prefixes the ways in which listed names start that go on inside the field reached so far
 * @param covers whether the list has that field, or a struct that it lies in
 */
record NestedNameListMatcher(
    NavigableSet<String> listed, List<String> separators, List<String> prefixes, boolean covers) {

  /** A matcher at the level of the table. */
  static NestedNameListMatcher of(Collection<String> names, List<String> separators) {
    NavigableSet<String> listed = new TreeSet<>();
    names.forEach(name -> listed.add(name.toLowerCase(Locale.ROOT)));
    return new NestedNameListMatcher(listed, separators, List.of(""), false);
  }

  /** Steps into the field that has had these names. */
  NestedNameListMatcher step(List<String> names) {
    List<String> spellings =
        prefixes.stream()
            .flatMap(prefix -> names.stream().map(name -> prefix + name.toLowerCase(Locale.ROOT)))
            .toList();
    List<String> longer =
        spellings.stream()
            .flatMap(name -> separators.stream().map(next -> name + next.toLowerCase(Locale.ROOT)))
            .filter(
                prefix -> Objects.requireNonNullElse(listed.ceiling(prefix), "").startsWith(prefix))
            .distinct()
            .toList();
    return new NestedNameListMatcher(
        listed, separators, longer, covers || spellings.stream().anyMatch(listed::contains));
  }

  /** Whether the list has something inside the field. */
  boolean listsAPart() {
    return !prefixes.isEmpty();
  }

  /** Whether the list has this whole name, whichever field was reached. */
  boolean lists(String name) {
    return listed.contains(name.toLowerCase(Locale.ROOT));
  }
}
