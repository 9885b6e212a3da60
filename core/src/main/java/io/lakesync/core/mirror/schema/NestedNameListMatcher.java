package io.lakesync.core.mirror.schema;

import io.lakesync.core.mirror.paths.PathParser;
import io.lakesync.core.mirror.paths.PathStep;
import io.lakesync.lake.api.Type;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Matches a list of names such as {@code address.zip} against a source's fields, one level of
 * nesting at a time, in any letter case and by any name that a field has had.
 *
 * @param listed the names as they were given, by their spellings in lower case
 * @param prefixes the ways in which listed names start that go on inside the field reached so far
 * @param covering the listed names that mean that field, or a struct that it lies in
 */
record NestedNameListMatcher(
    NavigableMap<String, String> listed,
    List<String> separators,
    List<String> prefixes,
    List<String> covering) {

  /** A matcher of dotted names, at the level of the table. */
  static NestedNameListMatcher of(Collection<String> names) {
    return new NestedNameListMatcher(bySpelling(names), List.of("."), List.of(""), List.of());
  }

  /**
   * A matcher of names that a user typed. Each may also be a flattened name, or a path such as
   * {@code attributes['ssn']}. An index in a path stands for every element.
   *
   * @param delimiter that of the table's {@code complexTypeConfig}
   */
  static NestedNameListMatcher ofTyped(Collection<String> names, Optional<String> delimiter) {
    NavigableMap<String, String> listed = bySpelling(names);
    for (String name : names) {
      PathParser.parse(name.replace("[*]", "").replace("[]", ""))
          .map(steps -> String.join(".", PathStep.keys(steps)))
          .ifPresent(dotted -> listed.putIfAbsent(lower(dotted), name));
    }
    List<String> separators = Stream.concat(Stream.of("."), delimiter.stream()).toList();
    return new NestedNameListMatcher(listed, separators, List.of(""), List.of());
  }

  /** Steps into the field that has had these names. */
  NestedNameListMatcher step(List<String> names) {
    List<String> spellings =
        prefixes.stream()
            .flatMap(prefix -> names.stream().map(name -> prefix + lower(name)))
            .toList();
    List<String> longer =
        spellings.stream()
            .flatMap(name -> separators.stream().map(next -> name + lower(next)))
            .filter(
                prefix ->
                    Objects.requireNonNullElse(listed.ceilingKey(prefix), "").startsWith(prefix))
            .distinct()
            .toList();
    Stream<String> matched = spellings.stream().flatMap(s -> Stream.ofNullable(listed.get(s)));
    return new NestedNameListMatcher(
        listed, separators, longer, Stream.concat(covering.stream(), matched).toList());
  }

  /** Whether the list has the field, or a struct that it lies in. */
  boolean covers() {
    return !covering.isEmpty();
  }

  /** Whether a listed name goes on from the field's. */
  boolean listsAPart() {
    return !prefixes.isEmpty();
  }

  /**
   * The listed names that may mean something inside the field, which has this type. Even a string
   * can hold JSON, so a name that goes on with a dot counts for every type.
   */
  List<String> partsOf(Type type) {
    boolean flattens = type.nested() || type.kind() == Type.Kind.VARIANT;
    return prefixes.stream()
        .filter(prefix -> flattens || prefix.endsWith("."))
        .flatMap(prefix -> listed.subMap(prefix, prefix + Character.MAX_VALUE).values().stream())
        .toList();
  }

  /** This whole name as the list has it, whichever field was reached. */
  Optional<String> find(String name) {
    return Optional.ofNullable(listed.get(lower(name)));
  }

  private static NavigableMap<String, String> bySpelling(Collection<String> names) {
    NavigableMap<String, String> listed = new TreeMap<>();
    names.forEach(name -> listed.put(lower(name), name));
    return listed;
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
