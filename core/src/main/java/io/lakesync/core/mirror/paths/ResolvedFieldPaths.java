package io.lakesync.core.mirror.paths;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds and reads resolved paths. A resolved path is a list of fields: a top-level column, and
 * then one field for each step, whose type is that of the step's result.
 *
 * <p>A step into a struct is the struct's own field. Any other step has no field in the source's
 * schema, so it gets one that is named with the step's text, such as {@code [0]}. The step {@code
 * [*]} goes from an unnested list to the element that a row was made of.
 */
public final class ResolvedFieldPaths {
  /** The target of a cast that keeps all of a number's digits. */
  public static final Type ANY_DECIMAL = Type.decimal(0, 0);

  private static final String UNNESTING = "[*]";

  private ResolvedFieldPaths() {}

  /** The type of the value at the end of the path. */
  public static Type leafType(List<Field> path) {
    return path.get(path.size() - 1).type();
  }

  /** Whether the path steps into a map, a variant, or a list that is not unnested. */
  public static boolean leavesStructs(List<Field> path) {
    return path.subList(lastUnnesting(path), path.size() - 1).stream()
        .anyMatch(f -> f.type().kind() != Kind.STRUCT);
  }

  /** Extends a path that ends in an unnested list with the step to the row's element. */
  public static List<Field> withUnnesting(List<Field> path) {
    Field list = path.get(path.size() - 1);
    Field element = list.type().children().get(0);
    String id = String.join(" ", UNNESTING, element.physicalId(), list.readRule());
    Field step = new Field(UNNESTING, id, element.type(), false, element.readRule());
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }

  public static boolean passesUnnesting(List<Field> path) {
    return lastUnnesting(path) > 0;
  }

  /** The position of the path's last step into an unnested list, or 0 if it has none. */
  public static int lastUnnesting(List<Field> path) {
    for (int i = path.size() - 1; i > 0; i--) {
      if (path.get(i).name().equals(UNNESTING) && path.get(i - 1).type().kind() == Kind.LIST) {
        return i;
      }
    }
    return 0;
  }

  /** Extends a path that ends in a variant with a cast. */
  public static List<Field> withCast(List<Field> path, Type type) {
    Field cast = variantStep(path.get(path.size() - 1), new PathStep.Cast(type));
    return Stream.concat(path.stream(), Stream.of(cast)).toList();
  }

  /** The field for a step into a variant, or for its cast. */
  public static Field variantStep(Field variant, PathStep step) {
    Type type = step instanceof PathStep.Cast cast ? cast.type() : variant.type();
    return new Field(step.toString(), step.toString(), type, false, variant.readRule());
  }

  /** The field for a list's element or a map's value. */
  public static Field elementStep(Field container, PathStep step) {
    List<Field> children = container.type().children();
    Field element = children.get(children.size() - 1);
    String keyRule = children.size() > 1 ? children.get(0).readRule() : "";
    // A recipe hashes the read rule of only a path's last field, but the id of each.
    String id =
        String.join(" ", step.toString(), element.physicalId(), container.readRule(), keyRule);
    return new Field(step.toString(), id, element.type(), false, element.readRule());
  }

  /** The field for the list of one field's values in a list of structs. */
  public static Field eachElementStep(Field list, Field structField) {
    return new Field(
        new PathStep.Key(structField.name()).toString(),
        String.join(" ", "each", structField.physicalId(), list.readRule()),
        Type.list(structField.type()),
        false,
        structField.readRule());
  }

  /** The path as messages show it, without its cast. */
  public static String text(List<Field> path) {
    StringBuilder text = new StringBuilder(path.get(0).name());
    for (int i = 1; i < path.size(); i++) {
      if (!isCast(path.get(i - 1), path.get(i))) {
        text.append(path.get(i - 1).type().kind() == Kind.STRUCT ? "." : "");
        text.append(path.get(i).name());
      }
    }
    return text.toString();
  }

  /** The names of the column, the struct fields and the keys that a path goes through. */
  public static List<String> keys(List<Field> path) {
    List<String> keys = new ArrayList<>();
    for (int i = 0; i < path.size(); i++) {
      Field step = path.get(i);
      if (i == 0 || path.get(i - 1).type().kind() == Kind.STRUCT) {
        keys.add(step.name());
      } else if (!step.name().equals(UNNESTING)
          && !isCast(path.get(i - 1), step)
          && stepOf(step) instanceof PathStep.Key key) {
        keys.add(key.name());
      }
    }
    return keys;
  }

  static boolean isCast(Field parent, Field step) {
    return parent.type().kind() == Kind.VARIANT && step.name().startsWith("::");
  }

  /** The key or index that a field made by this class stands for. */
  static PathStep stepOf(Field step) {
    return PathParser.parseSteps(step.name()).orElseThrow().get(0);
  }
}
