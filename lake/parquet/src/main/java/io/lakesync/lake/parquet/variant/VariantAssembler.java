package io.lakesync.lake.parquet.variant;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.common.ReadRefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.jspecify.annotations.Nullable;

/**
 * Puts variants together from the columns of their Parquet group. The group has the variant's
 * {@code metadata} and its encoded {@code value}. A writer that <i>shreds</i> variants moves parts
 * of the value into ordinary columns under {@code typed_value}, where each object member or array
 * element is again a pair of {@code value} and {@code typed_value}. See VariantShredding.md in
 * Parquet's specification.
 */
public final class VariantAssembler {
  private static final String METADATA = "metadata";
  private static final String VALUE = "value";
  private static final String TYPED_VALUE = "typed_value";

  /** What a pair with neither of its values gives: its object has no such member. */
  private static final Object MISSING = new Object();

  private final String column;
  private final int metadataPosition;
  private final StoredPart root;

  /** A part of the group: the type to read it as, and how what is read becomes variant content. */
  private record StoredPart(Type type, Conversion conversion) {}

  private interface Conversion {
    @Nullable Object content(Object stored, VariantDecoder decoder);
  }

  /** The column's name appears only in error messages. */
  public VariantAssembler(String column, GroupType group) {
    this.column = column;
    require(group.containsField(METADATA), group);
    this.metadataPosition = group.getFieldIndex(METADATA);
    this.root = pair(group, 0);
  }

  /** The struct to read the group as. Its scalars have their physical types. */
  public Type storedType() {
    return root.type();
  }

  /** The variant for one value of the {@link #storedType}. */
  public VariantValue assemble(List<?> stored) {
    byte[] metadata =
        (byte[]) requireNonNull(stored.get(metadataPosition), "a variant has no metadata");
    return new VariantValue(contentOrNull(root, stored, new VariantDecoder(column, metadata)));
  }

  private StoredPart pair(org.apache.parquet.schema.Type stored, int depth) {
    require(!stored.isPrimitive(), stored);
    GroupType group = stored.asGroupType();
    List<String> names = group.getFields().stream().map(field -> field.getName()).toList();
    require(List.of(METADATA, VALUE, TYPED_VALUE).containsAll(names), group);
    int valueAt = names.indexOf(VALUE);
    int typedAt = names.indexOf(TYPED_VALUE);
    StoredPart typed = typedAt < 0 ? null : typed(group.getType(typedAt), depth);
    List<Field> fields = new ArrayList<>();
    for (String name : names) {
      boolean isTyped = name.equals(TYPED_VALUE);
      fields.add(Field.of(name, isTyped ? requireNonNull(typed).type() : Type.of(Kind.BINARY)));
    }
    return new StoredPart(
        Type.struct(fields),
        (row, decoder) -> {
          byte[] value = valueAt < 0 ? null : (byte[]) ((List<?>) row).get(valueAt);
          Object encoded = value == null ? MISSING : decoder.content(value, depth);
          Object shredded = typed == null ? null : ((List<?>) row).get(typedAt);
          return shredded == null
              ? encoded
              : merged(
                  group.getType(typedAt),
                  requireNonNull(typed).conversion().content(shredded, decoder),
                  encoded);
        });
  }

  /** Only an object may be partly shredded, with its other members left in the encoded value. */
  private static @Nullable Object merged(
      org.apache.parquet.schema.Type typed, @Nullable Object shredded, @Nullable Object encoded) {
    if (encoded == MISSING) {
      return shredded;
    }
    if (!(shredded instanceof Map<?, ?> some && encoded instanceof Map<?, ?> others)) {
      throw new IllegalArgumentException("a variant has both a value and a typed_value");
    }
    if (others.keySet().stream().anyMatch(key -> typed.asGroupType().containsField((String) key))) {
      throw new IllegalArgumentException("a variant has a shredded key in its encoded value");
    }
    Map<Object, @Nullable Object> members = new TreeMap<>(others);
    members.putAll(some);
    return members;
  }

  private StoredPart typed(org.apache.parquet.schema.Type stored, int depth) {
    if (stored.isPrimitive()) {
      ShreddedScalarConverter scalar =
          ShreddedScalarConverter.of(stored.asPrimitiveType())
              .orElseThrow(() -> notAVariant(stored));
      return new StoredPart(
          Type.of(scalar.physical()), (value, decoder) -> scalar.toContent().apply(value));
    }
    return stored.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation
        ? array(stored.asGroupType(), depth + 1)
        : object(stored.asGroupType(), depth + 1);
  }

  private StoredPart array(GroupType list, int depth) {
    require(!list.getType(0).isPrimitive(), list);
    StoredPart element = pair(list.getType(0).asGroupType().getType(0), depth);
    return new StoredPart(
        Type.list(element.type()),
        (stored, decoder) -> {
          List<@Nullable Object> elements = new ArrayList<>();
          for (Object item : (List<?>) stored) {
            elements.add(contentOrNull(element, item, decoder));
          }
          return elements;
        });
  }

  private StoredPart object(GroupType group, int depth) {
    List<StoredPart> pairs = group.getFields().stream().map(field -> pair(field, depth)).toList();
    List<Field> fields =
        IntStream.range(0, pairs.size())
            .mapToObj(i -> Field.of(group.getFieldName(i), pairs.get(i).type()))
            .toList();
    return new StoredPart(
        Type.struct(fields),
        (stored, decoder) -> {
          Map<String, @Nullable Object> members = new TreeMap<>();
          for (int i = 0; i < pairs.size(); i++) {
            Object member = content(pairs.get(i), ((List<?>) stored).get(i), decoder);
            if (member != MISSING) {
              members.put(fields.get(i).name(), member);
            }
          }
          return members;
        });
  }

  private static @Nullable Object content(
      StoredPart pair, @Nullable Object stored, VariantDecoder decoder) {
    return stored == null ? MISSING : pair.conversion().content(stored, decoder);
  }

  /** Outside an object, a missing value is a variant null. */
  private static @Nullable Object contentOrNull(
      StoredPart pair, @Nullable Object stored, VariantDecoder decoder) {
    Object content = content(pair, stored, decoder);
    return content == MISSING ? null : content;
  }

  private void require(boolean valid, org.apache.parquet.schema.Type stored) {
    if (!valid) {
      throw notAVariant(stored);
    }
  }

  private ReadRefusedException notAVariant(org.apache.parquet.schema.Type stored) {
    return ReadRefusedException.ofColumn(
        column,
        "is a variant, but its stored field \"%s\" has a type that no variant has. Rewrite the file in the table's types."
            .formatted(stored.getName()));
  }
}
