package io.lakesync.lake.iceberg.reading;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.iceberg.schema.IcebergSchemaConverter;
import io.lakesync.lake.iceberg.schema.IcebergValueConverter;
import io.lakesync.lake.iceberg.slices.DataFileAndDeletesDescriptor;
import io.lakesync.lake.parquet.RequestedColumn;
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
final class ParquetFieldResolver {
  private final DataFileAndDeletesDescriptor file;
  private final Map<Integer, Type> stored = new HashMap<>();

  ParquetFieldResolver(
      MessageType schema, @Nullable NameMapping mapping, DataFileAndDeletesDescriptor file) {
    this.file = file;
    boolean mapped = mapping != null && !ParquetSchemaUtil.hasIds(schema);
    (mapped ? ParquetSchemaUtil.applyNameMapping(schema, mapping) : schema)
        .getFields()
        .forEach(this::index);
  }

  /**
   * Resolves the columns. Empty if one of them needs a rule that only Iceberg's own reader
   * implements.
   */
  Optional<List<RequestedColumn>> find(List<NestedField> columns) {
    List<RequestedColumn> requested =
        columns.stream().flatMap(column -> find(column).stream()).toList();
    return stored.isEmpty() || requested.size() < columns.size()
        ? Optional.empty()
        : Optional.of(requested);
  }

  private Optional<RequestedColumn> find(NestedField column) {
    Field field = IcebergSchemaConverter.field(column, this::storedName);
    if (file.hasConstant(column)) {
      return constant(field, column, file.constant(column));
    }
    if (!isStored(column)) {
      return column.isOptional() || column.initialDefault() != null
          ? constant(field, column, column.initialDefault())
          : Optional.empty();
    }
    return isPlain(column) ? Optional.of(new RequestedColumn.Verbatim(field)) : Optional.empty();
  }

  private static Optional<RequestedColumn> constant(
      Field field, NestedField column, @Nullable Object value) {
    return Optional.of(
        new RequestedColumn.Constant(
            field, IcebergValueConverter.ofInternal(column.type(), value)));
  }

  /**
   * Whether the field can be read straight from the file, with null for any struct field that the
   * file lacks.
   */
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

  /** The field's name in the file, or else the empty name, which matches no stored column. */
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
