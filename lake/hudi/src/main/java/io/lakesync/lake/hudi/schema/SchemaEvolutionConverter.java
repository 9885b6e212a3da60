package io.lakesync.lake.hudi.schema;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.ReadRefusedException;
import java.time.DateTimeException;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Converts the values of one write to the snapshot's schema, following renames and type changes.
 *
 * @param instant the write, which decides the names that the columns had
 */
public record SchemaEvolutionConverter(HudiSchemaWithNameHistory schema, String instant) {
  /** Changes nothing. Callers check for it, to pass on a whole vector without copying. */
  public static final ValueConversion NONE = value -> value;

  /** Converts one stored value to the snapshot's type. */
  public interface ValueConversion {
    Object apply(Object value);

    default @Nullable Object applyOrNull(@Nullable Object value) {
      return value == null ? null : apply(value);
    }
  }

  /** Finds the stored column that holds the requested one's values, with the type to read it as. */
  public Optional<AvroColumn> source(List<AvroColumn> stored, AvroColumn requested) {
    return find(stored, requested)
        .map(found -> new AvroColumn(asReadable(found, requested), found.avro()));
  }

  private Optional<AvroColumn> find(List<AvroColumn> stored, AvroColumn requested) {
    return schema
        .nameAt(instant, requested.field())
        .flatMap(name -> AvroColumn.named(stored, name));
  }

  /**
   * The stored field, with the table's type wherever that is a variant, void or unsupported. A file
   * may store each of these as what looks like a struct.
   */
  private Field asReadable(AvroColumn stored, AvroColumn requested) {
    Type type = stored.type();
    Type.Kind kind = requested.type().kind();
    if (kind == Type.Kind.UNSUPPORTED
        || kind == Type.Kind.VOID
        || (kind == Type.Kind.VARIANT && type.kind() == Type.Kind.STRUCT)) {
      type = requested.type();
    } else if (type.nested() && type.kind() == kind) {
      List<AvroColumn> children = stored.children();
      List<AvroColumn> wanted = requested.children();
      List<Field> fields = new ArrayList<>(type.children());
      for (int i = 0; i < wanted.size(); i++) {
        int at = type.kind() == Type.Kind.STRUCT ? position(children, wanted.get(i)) : i;
        if (at >= 0) {
          fields.set(at, asReadable(children.get(at), wanted.get(i)));
        }
      }
      type = type.withChildren(fields);
    }
    Field field = stored.field();
    return new Field(field.name(), field.physicalId(), type, field.bookkeeping());
  }

  /** The position of a struct's field among the stored ones, or -1. */
  private int position(List<AvroColumn> stored, AvroColumn requested) {
    return find(stored, requested).map(stored::indexOf).orElse(-1);
  }

  public ValueConversion conversion(AvroColumn stored, AvroColumn requested) {
    return conversion(stored, requested, requested.name());
  }

  private ValueConversion conversion(AvroColumn stored, AvroColumn requested, String label) {
    if (!requested.type().nested() || stored.type().kind() != requested.type().kind()) {
      return SchemaEvolutionCasts.needsNoCast(stored, requested)
          ? NONE
          : cast(stored, requested, label);
    }
    if (requested.type().kind() == Type.Kind.STRUCT) {
      return struct(stored.children(), requested.children(), label);
    }
    int last = requested.type().children().size() - 1;
    ValueConversion inner =
        conversion(stored.children().get(last), requested.children().get(last), label);
    if (inner == NONE) {
      return NONE;
    }
    ValueConversion element = requested.type().kind() == Type.Kind.LIST ? inner : entry(inner);
    return value -> ((List<?>) value).stream().map(element::applyOrNull).toList();
  }

  private static ValueConversion entry(ValueConversion ofValue) {
    return element -> {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) element;
      return new AbstractMap.SimpleImmutableEntry<>(
          entry.getKey(), ofValue.applyOrNull(entry.getValue()));
    };
  }

  private ValueConversion struct(
      List<AvroColumn> stored, List<AvroColumn> requested, String label) {
    int[] positions = requested.stream().mapToInt(w -> position(stored, w)).toArray();
    List<ValueConversion> steps = new ArrayList<>();
    boolean same = stored.size() == requested.size();
    for (int i = 0; i < positions.length; i++) {
      String name = label + "." + requested.get(i).name();
      steps.add(
          positions[i] < 0 ? NONE : conversion(stored.get(positions[i]), requested.get(i), name));
      same &= positions[i] == i && steps.get(i) == NONE;
    }
    if (same) {
      return NONE;
    }
    return value -> {
      @Nullable Object[] fields = new Object[positions.length];
      Arrays.setAll(
          fields,
          i ->
              positions[i] < 0
                  ? null
                  : steps.get(i).applyOrNull(((List<?>) value).get(positions[i])));
      return Arrays.asList(fields);
    };
  }

  private ValueConversion cast(AvroColumn stored, AvroColumn requested, String label) {
    String change =
        "instant %s wrote column \"%s\" as %s, and the table now has it as %s"
            .formatted(instant, label, stored.type(), requested.type());
    UnaryOperator<Object> cast =
        SchemaEvolutionCasts.between(stored, requested)
            .orElseThrow(
                () ->
                    new ReadRefusedException(
                        change + ". Rewrite those rows in the table's types."));
    return value -> {
      try {
        return cast.apply(value);
      } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
        throw new ReadRefusedException(
            change + ", which cannot hold one of the values. Correct that row.");
      }
    };
  }
}
