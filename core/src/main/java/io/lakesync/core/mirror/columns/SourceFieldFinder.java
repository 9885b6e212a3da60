package io.lakesync.core.mirror.columns;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks up a source column, or a struct field by its dotted path. */
public final class SourceFieldFinder {
  private final ColumnNameLookup<Field> names;

  public SourceFieldFinder(List<Field> fields) {
    names = new ColumnNameLookup<>(fields, Field::name);
  }

  /**
   * The fields from the top-level column down, or an empty list if there is no such field. A column
   * whose own name contains dots wins over a struct field.
   */
  public List<Field> find(String path) {
    Optional<Field> whole = names.find(path);
    if (whole.isPresent()) {
      return List.of(whole.get());
    }
    for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
      Optional<Field> struct =
          names.find(path.substring(0, dot)).filter(f -> f.type().kind() == Type.Kind.STRUCT);
      if (struct.isPresent()) {
        List<Field> rest =
            new SourceFieldFinder(struct.get().type().children()).find(path.substring(dot + 1));
        if (!rest.isEmpty()) {
          return Stream.concat(struct.stream(), rest.stream()).toList();
        }
      }
    }
    return List.of();
  }

  /** Like {@link #find(String)}, for a path that is already split into names. */
  public List<Field> find(List<String> path) {
    Optional<Field> first = names.find(path.get(0));
    if (first.isEmpty() || path.size() == 1) {
      return first.stream().toList();
    }
    Type type = first.get().type();
    List<Field> rest =
        type.kind() == Type.Kind.STRUCT
            ? new SourceFieldFinder(type.children()).find(path.subList(1, path.size()))
            : List.of();
    return rest.isEmpty() ? rest : Stream.concat(first.stream(), rest.stream()).toList();
  }
}
