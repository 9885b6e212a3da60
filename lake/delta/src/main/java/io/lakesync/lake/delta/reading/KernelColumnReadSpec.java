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
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.delta.kernel.KernelSchemaAndValueConverter;
import io.lakesync.lake.delta.kernel.KernelSchemaAndValueConverter.ValueGetter;
import io.lakesync.lake.delta.schema.ColumnMappingMode;
import io.lakesync.lake.parquet.variant.VariantAssembler;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * How Kernel reads one column, or a value nested in it, from one data file.
 *
 * @param kernelType the type to ask Kernel for. Kernel can tell whether a struct is null only if it
 *     reads one of the struct's fields, so if the file has none of the requested ones, this also
 *     has those that the file does have. Kernel cannot read a shredded variant, so a variant is the
 *     struct that stores it
 */
record KernelColumnReadSpec(DataType kernelType, ValueGetter getter) {
  /** Reads the fields of a struct, or the columns of a file. */
  static List<KernelColumnReadSpec> ofFields(
      List<Field> fields, GroupType stored, ColumnMappingMode mapping) {
    return fields.stream()
        .map(field -> of(field, find(field, stored, mapping).orElse(null), mapping))
        .toList();
  }

  static StructType schema(
      List<Field> fields, List<KernelColumnReadSpec> readers, ColumnMappingMode mapping) {
    return new StructType(
        IntStream.range(0, fields.size())
            .mapToObj(
                i ->
                    KernelSchemaAndValueConverter.physical(fields.get(i), mapping)
                        .withDataType(readers.get(i).kernelType()))
            .toList());
  }

  private static KernelColumnReadSpec of(
      Field field, @Nullable Type stored, ColumnMappingMode mapping) {
    Kind kind = field.type().kind();
    if (stored != null && (kind == Kind.VOID || kind == Kind.UNSUPPORTED)) {
      return new KernelColumnReadSpec(asStored(stored), (vector, row) -> null);
    }
    if (stored == null || stored.isPrimitive()) {
      return asDeclared(field, mapping);
    }
    GroupType group = stored.asGroupType();
    return switch (kind) {
      case VARIANT -> variant(new VariantAssembler(field.name(), group));
      case STRUCT -> struct(field, group, mapping);
      case LIST, MAP -> listOrMap(field, entry(group), mapping);
      default -> asDeclared(field, mapping);
    };
  }

  private static KernelColumnReadSpec asDeclared(Field field, ColumnMappingMode mapping) {
    return new KernelColumnReadSpec(
        KernelSchemaAndValueConverter.type(field.type(), mapping),
        (vector, row) -> KernelSchemaAndValueConverter.value(vector, row, field.type()));
  }

  private static KernelColumnReadSpec variant(VariantAssembler assembler) {
    KernelColumnReadSpec stored =
        asDeclared(Field.of("", assembler.storedType()), ColumnMappingMode.NONE);
    return new KernelColumnReadSpec(
        stored.kernelType(),
        (vector, row) ->
            stored.getter().get(vector, row) instanceof List<?> fields
                ? assembler.assemble(fields)
                : null);
  }

  private static KernelColumnReadSpec struct(
      Field struct, GroupType stored, ColumnMappingMode mapping) {
    List<Field> fields = struct.type().children();
    List<KernelColumnReadSpec> readers = ofFields(fields, stored, mapping);
    StructType requested = schema(fields, readers, mapping);
    boolean anyStored = fields.stream().anyMatch(field -> find(field, stored, mapping).isPresent());
    return nested(struct, anyStored ? requested : withStoredFields(requested, stored), readers);
  }

  private static KernelColumnReadSpec listOrMap(
      Field field, List<Type> entry, ColumnMappingMode mapping) {
    List<Field> children = field.type().children();
    if (entry.size() != children.size()) {
      return asDeclared(field, mapping);
    }
    List<KernelColumnReadSpec> readers =
        IntStream.range(0, entry.size())
            .mapToObj(i -> of(children.get(i), entry.get(i), mapping))
            .toList();
    DataType first = readers.get(0).kernelType();
    return nested(
        field,
        readers.size() == 1
            ? new ArrayType(first, true)
            : new MapType(first, readers.get(1).kernelType(), true),
        readers);
  }

  private static KernelColumnReadSpec nested(
      Field field, DataType kernelType, List<KernelColumnReadSpec> children) {
    return new KernelColumnReadSpec(
        kernelType,
        (vector, row) ->
            KernelSchemaAndValueConverter.value(
                vector, row, field.type(), i -> children.get(i).getter()));
  }

  /** Finds a stored field as Kernel does: by its id, or else by its name. */
  private static Optional<Type> find(Field column, GroupType stored, ColumnMappingMode mapping) {
    StructField field = KernelSchemaAndValueConverter.physical(column, mapping);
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
