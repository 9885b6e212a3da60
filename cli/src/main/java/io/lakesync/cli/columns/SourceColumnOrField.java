package io.lakesync.cli.columns;

import io.lakesync.core.mirror.paths.PathStep;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column of the source, or a field inside its structs and their lists.
 *
 * @param steps the names from the column down to the field
 */
record SourceColumnOrField(List<String> steps, Type type, boolean bookkeeping) {
  static SourceColumnOrField of(Field column) {
    return new SourceColumnOrField(List.of(column.name()), column.type(), column.bookkeeping());
  }

  /** As a user types it, such as {@code address.city}. */
  String dottedName() {
    return flattenedName(".");
  }

  String flattenedName(String delimiter) {
    return String.join(delimiter, steps);
  }

  /** As a {@code lakesync.column.*} setting takes it. */
  String path() {
    return steps.size() == 1
        ? steps.get(0)
        : PathStep.text(steps.stream().<PathStep>map(PathStep.Key::new).toList());
  }

  /** Its own dotted name, and those of the structs and lists that it lies in. */
  List<String> dottedNamesUpToColumn() {
    return IntStream.iterate(steps.size(), length -> length > 0, length -> length - 1)
        .mapToObj(length -> String.join(".", steps.subList(0, length)))
        .toList();
  }

  /** Whether it is the other, or lies inside it. */
  boolean isWithin(SourceColumnOrField other) {
    return steps.size() >= other.steps.size()
        && steps.subList(0, other.steps.size()).equals(other.steps);
  }

  boolean isList() {
    return type.kind() == Type.Kind.LIST;
  }

  /** One element of this list, under the list's name. */
  SourceColumnOrField element() {
    return new SourceColumnOrField(steps, type.child(0), bookkeeping);
  }

  /** Empty unless it is a struct. */
  List<SourceColumnOrField> fields() {
    return type.kind() != Type.Kind.STRUCT
        ? List.of()
        : type.children().stream()
            .map(
                child ->
                    new SourceColumnOrField(
                        Stream.concat(steps.stream(), Stream.of(child.name())).toList(),
                        child.type(),
                        bookkeeping))
            .toList();
  }

  /** It, and every field inside it, through lists too. */
  Stream<SourceColumnOrField> withDescendants() {
    List<SourceColumnOrField> inside = isList() ? element().fields() : fields();
    return Stream.concat(
        Stream.of(this), inside.stream().flatMap(SourceColumnOrField::withDescendants));
  }
}
