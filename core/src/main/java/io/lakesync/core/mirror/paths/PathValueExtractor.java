package io.lakesync.core.mirror.paths;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.VariantValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gets the value at the end of a {@linkplain ResolvedFieldPaths resolved path} out of the value of
 * its top-level source column.
 */
public final class PathValueExtractor {
  private final List<Accessor> accessors = new ArrayList<>();

  private PathValueExtractor(
      List<Field> path, VariantCastMode mode, String subject, String remedy) {
    for (int i = 1; i < path.size(); i++) {
      Field parent = path.get(i - 1);
      Field step = path.get(i);
      accessors.add(
          ResolvedFieldPaths.isCast(parent, step)
              ? new Cast(
                  step.type(), mode, subject + " reads " + ResolvedFieldPaths.text(path), remedy)
              : accessor(parent.type(), step));
    }
  }

  public static PathValueExtractor forColumn(List<Field> path, String pinotColumn) {
    return new PathValueExtractor(
        path,
        VariantCastMode.EXACT,
        "Pinot column \"" + pinotColumn + "\"",
        "Give the column a type that holds every value there, as STRING and JSON do, or leave such"
            + " rows out with lakesync.filter.");
  }

  public static PathValueExtractor forFilter(List<Field> path, VariantCastMode mode) {
    return new PathValueExtractor(
        path,
        mode,
        "lakesync.filter",
        "Use try_variant_get with a type, which gives null for a value that it cannot cast.");
  }

  /**
   * The value, or null if the path meets a null, a missing key or a missing element.
   *
   * @throws Refusal if the path casts a variant's value that does not fit
   */
  public @Nullable Object extract(@Nullable Object columnValue) {
    Object value = columnValue;
    for (int i = 0; i < accessors.size() && value != null; i++) {
      value = accessors.get(i).get(value);
    }
    return value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PathValueExtractor that && accessors.equals(that.accessors);
  }

  @Override
  public int hashCode() {
    return accessors.hashCode();
  }

  private static Accessor accessor(Type parent, Field field) {
    if (parent.kind() == Kind.STRUCT) {
      return new AtPosition(parent.children().indexOf(field));
    }
    PathStep step = ResolvedFieldPaths.stepOf(field);
    if (parent.kind() != Kind.LIST) {
      return parent.kind() == Kind.MAP ? new MapValue(step) : new VariantChild(step);
    }
    if (step instanceof PathStep.Index index) {
      return new AtPosition(index.number());
    }
    List<String> names = parent.child(0).children().stream().map(Field::name).toList();
    return new FieldOfEachElement(names.indexOf(((PathStep.Key) step).name()));
  }

  /** Takes one step of the path. */
  private interface Accessor {
    @Nullable Object get(Object parent);
  }

  /** A struct's field, or a list's element. */
  private record AtPosition(long position) implements Accessor {
    @Override
    public @Nullable Object get(Object parent) {
      List<?> values = (List<?>) parent;
      return 0 <= position && position < values.size() ? values.get((int) position) : null;
    }
  }

  private record FieldOfEachElement(int position) implements Accessor {
    @Override
    public Object get(Object parent) {
      List<@Nullable Object> values = new ArrayList<>();
      for (Object struct : (List<?>) parent) {
        values.add(struct == null ? null : ((List<?>) struct).get(position));
      }
      return values;
    }
  }

  /** Of a key that is stored twice, the first value counts, as in Spark. */
  private record MapValue(PathStep step) implements Accessor {
    @Override
    public @Nullable Object get(Object parent) {
      for (Object item : (List<?>) parent) {
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) item;
        boolean matches =
            entry.getKey() instanceof Number number
                ? step instanceof PathStep.Index index && index.number() == number.longValue()
                : step instanceof PathStep.Key key && key.name().equals(entry.getKey());
        if (matches) {
          return entry.getValue();
        }
      }
      return null;
    }
  }

  private record VariantChild(PathStep step) implements Accessor {
    @Override
    public @Nullable Object get(Object parent) {
      Object content = ((VariantValue) parent).content();
      if (step instanceof PathStep.Key key && content instanceof Map<?, ?> object) {
        return object.containsKey(key.name()) ? new VariantValue(object.get(key.name())) : null;
      }
      return step instanceof PathStep.Index index
              && content instanceof List<?> array
              && 0 <= index.number()
              && index.number() < array.size()
          ? new VariantValue(array.get((int) index.number()))
          : null;
    }
  }

  private record Cast(Type type, VariantCastMode mode, String subject, String remedy)
      implements Accessor {
    @Override
    public @Nullable Object get(Object parent) {
      return type.kind() == Kind.VARIANT ? parent : cast(((VariantValue) parent).content(), type);
    }

    private @Nullable Object cast(@Nullable Object content, Type target) {
      if (content == null) {
        return null;
      }
      if (target.kind() == Kind.LIST && content instanceof List<?> array) {
        List<@Nullable Object> elements = new ArrayList<>();
        array.forEach(element -> elements.add(cast(element, target.child(0))));
        return elements;
      }
      Object value = VariantCaster.cast(content, target, mode == VariantCastMode.EXACT);
      if (value == null && mode != VariantCastMode.TRY_CAST) {
        throw new Refusal(
            "%s as %s, but a row has %s there that does not fit. %s"
                .formatted(
                    subject,
                    type.equals(ResolvedFieldPaths.ANY_DECIMAL) ? "a number" : type,
                    VariantCaster.describe(content),
                    remedy));
      }
      return value;
    }
  }
}
