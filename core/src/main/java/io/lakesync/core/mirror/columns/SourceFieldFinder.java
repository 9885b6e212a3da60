package io.lakesync.core.mirror.columns;

import io.lakesync.core.mirror.paths.PathParser;
import io.lakesync.core.mirror.paths.PathStep;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.core.mirror.paths.SparkTypeNameParser;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Looks up a source column, or a path into one. The result is a {@linkplain ResolvedFieldPaths
 * resolved path}, which is empty if the source has no such thing. A name that no field has now
 * leads to the field that formerly had it.
 */
public final class SourceFieldFinder {
  private static final Set<Kind> INTEGERS = Set.of(Kind.BYTE, Kind.SHORT, Kind.INT, Kind.LONG);

  private final List<Field> fields;
  private final ColumnNameLookup<Field> names;
  private final FormerNames formerNames;

  /** Goes by present names alone. */
  public SourceFieldFinder(List<Field> fields) {
    this(fields, FormerNames.NONE);
  }

  public SourceFieldFinder(List<Field> fields, FormerNames formerNames) {
    this.fields = fields;
    this.names = new ColumnNameLookup<>(fields, Field::name);
    this.formerNames = formerNames;
  }

  /** A column or struct field whose own name looks like a path wins over that path. */
  public List<Field> find(String path) {
    List<Field> literal = findByLiteralNames(path);
    return literal.isEmpty() ? PathParser.parse(path).map(this::find).orElse(literal) : literal;
  }

  /** Like {@link #find(String)}, for a path that is already parsed. */
  public List<Field> find(List<PathStep> steps) {
    List<Field> path = follow(steps);
    return path.size() == steps.size() ? path : List.of();
  }

  /** Like {@link #explainMissing(List)}, for a path that may not even parse. */
  public String explainMissing(String path) {
    return PathParser.parse(path)
        .map(this::explainMissing)
        .orElse(
            " A path is written like a.b, a:b, a['b'] or a[0], and may end in a cast such as ::int"
                + " to one of "
                + SparkTypeNameParser.SUPPORTED
                + ".");
  }

  /**
   * Says where a path that was not found went wrong, in sentences that start with a space. Empty if
   * its top-level column is missing.
   */
  public String explainMissing(List<PathStep> steps) {
    List<Field> found = follow(steps);
    if (found.isEmpty()) {
      return "";
    }
    Type type = ResolvedFieldPaths.leafType(found);
    String rule =
        switch (type.kind()) {
          case STRUCT -> "";
          case MAP -> " A path takes a plain string key as ['a'], and an integer key as [1].";
          case LIST -> " A path takes an element as [0].";
          default -> " A path leads only into a struct, list, map or variant.";
        };
    return " Its \"%s\" is %s.%s"
        .formatted(
            PathStep.text(steps.subList(0, found.size())),
            type,
            steps.get(found.size()) instanceof PathStep.Cast
                ? " Only a variant can be cast."
                : rule);
  }

  /** Finds a column or a struct field by its names joined with dots, whatever is in those names. */
  private List<Field> findByLiteralNames(String path) {
    Optional<Field> whole = named(path);
    if (whole.isPresent()) {
      return List.of(whole.get());
    }
    for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
      Optional<Field> struct =
          named(path.substring(0, dot)).filter(f -> f.type().kind() == Kind.STRUCT);
      if (struct.isPresent()) {
        List<Field> rest =
            new SourceFieldFinder(struct.get().type().children(), formerNames)
                .findByLiteralNames(path.substring(dot + 1));
        if (!rest.isEmpty()) {
          return Stream.concat(struct.stream(), rest.stream()).toList();
        }
      }
    }
    return List.of();
  }

  /** One field for each step, up to the first step that leads nowhere. */
  private List<Field> follow(List<PathStep> steps) {
    List<Field> path = new ArrayList<>();
    Optional<Field> next = named(((PathStep.Key) steps.get(0)).name());
    while (next.isPresent()) {
      path.add(next.get());
      next =
          path.size() < steps.size() ? step(next.get(), steps.get(path.size())) : Optional.empty();
    }
    return List.copyOf(path);
  }

  private Optional<Field> named(String name) {
    return names.find(name).or(() -> formerNames.find(fields, name));
  }

  Optional<Field> step(Field parent, PathStep step) {
    Type type = parent.type();
    return switch (type.kind()) {
      case VARIANT -> Optional.of(ResolvedFieldPaths.variantStep(parent, step));
      case MAP ->
          isKey(step, type.child(0))
              ? Optional.of(ResolvedFieldPaths.elementStep(parent, step))
              : Optional.empty();
      case LIST ->
          step instanceof PathStep.Index
              ? Optional.of(ResolvedFieldPaths.elementStep(parent, step))
              : structField(type.child(0), step)
                  .map(f -> ResolvedFieldPaths.eachElementStep(parent, f));
      default -> structField(type, step);
    };
  }

  private Optional<Field> structField(Type type, PathStep step) {
    return type.kind() == Kind.STRUCT && step instanceof PathStep.Key key
        ? new SourceFieldFinder(type.children(), formerNames).named(key.name())
        : Optional.empty();
  }

  /** A CHAR or collated key does not count, since Spark matches those by other rules. */
  private static boolean isKey(PathStep step, Type keyType) {
    return step instanceof PathStep.Key
        ? keyType.equals(Type.of(Kind.STRING))
        : step instanceof PathStep.Index && INTEGERS.contains(keyType.kind());
  }
}
