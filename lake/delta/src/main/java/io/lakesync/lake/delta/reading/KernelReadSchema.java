package io.lakesync.lake.delta.reading;

import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.lakesync.lake.delta.kernel.KernelSchemaAndValueConverter;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/**
 * Builds the schema with which Kernel reads one data file. Kernel can tell whether a struct is null
 * only if it reads one of the struct's fields. So if the file has none of a struct's requested
 * fields, the fields that the file does have are added to the schema.
 */
final class KernelReadSchema {
  private KernelReadSchema() {}

  static StructType of(StructType requested, GroupType stored) {
    return new StructType(
        requested.fields().stream()
            .map(
                field ->
                    find(field, stored)
                        .map(found -> field.withDataType(type(field.getDataType(), found)))
                        .orElse(field))
            .toList());
  }

  private static DataType type(DataType requested, Type stored) {
    if (stored.isPrimitive()) {
      return requested;
    }
    GroupType group = stored.asGroupType();
    List<Type> entry = entry(group);
    if (requested instanceof StructType struct) {
      return struct.fields().stream().anyMatch(field -> find(field, group).isPresent())
          ? of(struct, group)
          : withStoredFields(struct, group);
    }
    if (requested instanceof ArrayType list && entry.size() == 1) {
      return new ArrayType(type(list.getElementType(), entry.get(0)), true);
    }
    if (requested instanceof MapType map && entry.size() == 2) {
      return new MapType(
          type(map.getKeyType(), entry.get(0)), type(map.getValueType(), entry.get(1)), true);
    }
    return requested;
  }

  /** Finds a stored field as Kernel does: by its id, or else by its name. */
  private static Optional<Type> find(StructField field, GroupType stored) {
    Long id = field.getMetadata().getLong(KernelSchemaAndValueConverter.FIELD_ID);
    List<Type> types = stored.getFields();
    return types.stream()
        .filter(type -> id != null && type.getId() != null && type.getId().intValue() == id)
        .findFirst()
        .or(
            () ->
                types.stream()
                    .filter(t -> t.getName().equalsIgnoreCase(field.getName()))
                    .findAny());
  }

  private static StructType withStoredFields(StructType struct, GroupType stored) {
    StructType all = struct;
    for (Type field : stored.getFields()) {
      all = all.add(field.getName(), asStored(field));
    }
    return all;
  }

  private static DataType asStored(Type stored) {
    if (stored.isPrimitive()) {
      return switch (stored.asPrimitiveType().getPrimitiveTypeName()) {
        case BOOLEAN -> BooleanType.BOOLEAN;
        case INT32 -> IntegerType.INTEGER;
        case INT64 -> LongType.LONG;
        case FLOAT -> FloatType.FLOAT;
        case DOUBLE -> DoubleType.DOUBLE;
        case INT96, BINARY, FIXED_LEN_BYTE_ARRAY -> BinaryType.BINARY;
      };
    }
    LogicalTypeAnnotation annotation = stored.getLogicalTypeAnnotation();
    List<Type> entry = annotation == null ? List.of() : entry(stored.asGroupType());
    return switch (entry.size()) {
      case 1 -> new ArrayType(asStored(entry.get(0)), true);
      case 2 -> new MapType(asStored(entry.get(0)), asStored(entry.get(1)), true);
      default -> withStoredFields(new StructType(), stored.asGroupType());
    };
  }

  /** A list's element, or a map's key and value. */
  private static List<Type> entry(GroupType group) {
    Type repeated = group.getType(0);
    return repeated.isPrimitive() ? List.of() : repeated.asGroupType().getFields();
  }
}
