package io.lakesync.cli.columns;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A source's columns once {@code --flatten} and {@code --unnest} have opened structs and lists. */
final class FlattenedSourceColumns {
  private static final List<String> DELIMITERS = List.of("_", "__", "___");

  private final List<SourceColumnOrField> everything;
  private final List<SourceColumnOrField> flattened = new ArrayList<>();
  private final List<SourceColumnOrField> unnested = new ArrayList<>();
  private final List<SourceColumnOrField> leaves = new ArrayList<>();
  private final String delimiter;

  FlattenedSourceColumns(List<Field> fields, ColumnFlags flags, FlagColumnNameMatcher matcher) {
    List<SourceColumnOrField> columns = fields.stream().map(SourceColumnOrField::of).toList();
    everything = columns.stream().flatMap(SourceColumnOrField::withDescendants).toList();
    delimiter = DELIMITERS.stream().filter(this::keepsNamesApart).findFirst().orElse(".");
    for (String typed : flags.flatten()) {
      if (typed.equals(ColumnFlags.EVERY)) {
        columns.stream().filter(FlattenedSourceColumns::isStruct).forEach(flattened::add);
      } else {
        find("--flatten", typed, matcher, FlattenedSourceColumns::isStruct, "a struct")
            .ifPresent(flattened::add);
      }
    }
    for (String typed : flags.unnest()) {
      find("--unnest", typed, matcher, SourceColumnOrField::isList, "a list")
          .ifPresent(unnested::add);
    }
    Stream.concat(flattened.stream(), unnested.stream()).forEach(this::requireReachable);
    columns.forEach(this::open);
  }

  /** What is left whole, in the source's order. */
  List<SourceColumnOrField> leaves() {
    return leaves;
  }

  /** The name by which the {@code complexTypeConfig} finds a leaf. */
  String nameOf(SourceColumnOrField leaf) {
    return leaf.flattenedName(delimiter);
  }

  /** Empty if nothing is opened. */
  Map<String, Object> complexTypeConfig() {
    Map<String, Object> config = new LinkedHashMap<>();
    if (!flattened.isEmpty() || !unnested.isEmpty()) {
      config.put("delimiter", delimiter);
    }
    if (!unnested.isEmpty()) {
      config.put(
          "fieldsToUnnest",
          everything.stream().filter(unnested::contains).map(this::nameOf).toList());
    }
    return config;
  }

  private void open(SourceColumnOrField field) {
    SourceColumnOrField value = unnested.contains(field) ? field.element() : field;
    boolean opens =
        Stream.concat(flattened.stream(), unnested.stream())
            .anyMatch(named -> field.isWithin(named) || named.isWithin(field));
    if (opens && isStruct(value)) {
      value.fields().forEach(this::open);
    } else {
      // The name of an unnested list of maps still stands for the whole list.
      leaves.add(value.type().kind() == Type.Kind.MAP ? field : value);
    }
  }

  private Optional<SourceColumnOrField> find(
      String flag,
      String typed,
      FlagColumnNameMatcher matcher,
      Predicate<SourceColumnOrField> fits,
      String wanted) {
    Optional<SourceColumnOrField> found =
        matcher.findOne(flag, typed, everything, f -> List.of(f.dottedName(), nameOf(f)));
    if (found.isPresent() && !fits.test(found.get())) {
      throw new Refusal(
          "%s takes %s, but \"%s\" is %s."
              .formatted(flag, wanted, found.get().dottedName(), found.get().type()));
    }
    return found;
  }

  private void requireReachable(SourceColumnOrField named) {
    for (SourceColumnOrField outer : everything) {
      if (outer.isList()
          && !outer.equals(named)
          && named.isWithin(outer)
          && !unnested.contains(outer)) {
        throw new Refusal(
            "\"%s\" lies in a list. Add --unnest %s."
                .formatted(named.dottedName(), outer.dottedName()));
      }
    }
  }

  /** Whether no field gets the name of another, as a.b would get that of a column a_b. */
  private boolean keepsNamesApart(String candidate) {
    return distinctNames(candidate) == distinctNames("\0");
  }

  private long distinctNames(String separator) {
    return everything.stream()
        .map(field -> field.flattenedName(separator).toLowerCase(Locale.ROOT))
        .distinct()
        .count();
  }

  private static boolean isStruct(SourceColumnOrField field) {
    return field.type().kind() == Type.Kind.STRUCT;
  }
}
