package io.lakesync.lake.iceberg;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.parquet.Wanted;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Finds a table's fields in one Parquet file, by field id or else by the table's name mapping. */
final class ParquetColumns {
  private final Locator file;
  private final Map<Integer, Type> stored = new HashMap<>();

  ParquetColumns(MessageType schema, @Nullable NameMapping mapping, Locator file) {
    this.file = file;
    boolean mapped = mapping != null && !ParquetSchemaUtil.hasIds(schema);
    (mapped ? ParquetSchemaUtil.applyNameMapping(schema, mapping) : schema)
        .getFields()
        .forEach(this::index);
  }

  /** Empty if the file needs one of the rarer rules, which are left to Iceberg's own reader. */
  Optional<List<Wanted>> find(List<NestedField> columns) {
    List<Wanted> wanted = columns.stream().flatMap(column -> find(column).stream()).toList();
    return stored.isEmpty() || wanted.size() < columns.size()
        ? Optional.empty()
        : Optional.of(wanted);
  }

  private Optional<Wanted> find(NestedField column) {
    Field field = Columns.field(column, this::storedName);
    if (field.type().kind() == Kind.UNSUPPORTED) {
      return Optional.empty();
    }
    if (file.hasConstant(column)) {
      return constant(field, column, file.constant(column));
    }
    if (!isStored(column)) {
      return column.isOptional() || column.initialDefault() != null
          ? constant(field, column, column.initialDefault())
          : Optional.empty();
    }
    return isPlain(column) ? Optional.of(new Wanted.Verbatim(field)) : Optional.empty();
  }

  private static Optional<Wanted> constant(
      Field field, NestedField column, @Nullable Object value) {
    return Optional.of(new Wanted.Constant(field, Values.ofInternal(column.type(), value)));
  }

  /** Whether the file's values are all there is to it, with null for a member that is absent. */
  private boolean isPlain(NestedField field) {
    Type type = stored.get(field.fieldId());
    if (file.hasConstant(field)) {
      return false;
    }
    if (type == null) {
      return field.isOptional() && field.initialDefault() == null;
    }
    if (!field.type().isNestedType()) {
      return field.type().typeId() != TypeID.UUID
          || LogicalTypeAnnotation.uuidType().equals(type.getLogicalTypeAnnotation());
    }
    List<NestedField> members = field.type().asNestedType().fields();
    return members.stream().anyMatch(this::isStored) && members.stream().allMatch(this::isPlain);
  }

  private boolean isStored(NestedField field) {
    return stored.containsKey(field.fieldId());
  }

  /** No stored column has the empty name. */
  private String storedName(NestedField field) {
    Type type = stored.get(field.fieldId());
    return type == null ? "" : type.getName();
  }

  private void index(Type type) {
    if (type.getId() != null) {
      stored.put(type.getId().intValue(), type);
    }
    if (!type.isPrimitive()) {
      type.asGroupType().getFields().forEach(this::index);
    }
  }
}
