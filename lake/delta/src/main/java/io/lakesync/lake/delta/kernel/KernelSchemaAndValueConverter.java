package io.lakesync.lake.delta.kernel;

import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.MapValue;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FieldMetadata;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.delta.schema.ColumnMappingMode;
import io.lakesync.lake.delta.schema.PartitionValueParser;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.AbstractMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Converts LakeSync's types to Delta Kernel's, and Kernel's values to LakeSync's. */
public final class KernelSchemaAndValueConverter {
  /** The metadata key under which Kernel looks for a field's id. */
  public static final String FIELD_ID = "parquet.field.id";

  private KernelSchemaAndValueConverter() {}

  /** A Kernel schema of these fields, with the physical names and ids that the data files use. */
  public static StructType physicalSchema(List<Field> fields, ColumnMappingMode mapping) {
    return new StructType(fields.stream().map(field -> physical(field, mapping)).toList());
  }

  public static @Nullable Object value(ColumnVector vector, int row, Type type) {
    if (vector.isNullAt(row)) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> vector.getBoolean(row);
      case BYTE -> (int) (byte) vector.getInt(row);
      case SHORT -> (int) (short) vector.getInt(row);
      case INT -> vector.getInt(row);
      case LONG -> vector.getLong(row);
      case FLOAT -> vector.getFloat(row);
      case DOUBLE -> vector.getDouble(row);
      case DECIMAL -> vector.getDecimal(row);
      case DATE -> LocalDate.ofEpochDay(vector.getInt(row));
      case TIMESTAMP, TIMESTAMP_NTZ -> Instant.EPOCH.plus(vector.getLong(row), ChronoUnit.MICROS);
      case STRING -> vector.getString(row);
      case BINARY -> vector.getBinary(row);
      case STRUCT ->
          IntStream.range(0, type.children().size())
              .mapToObj(i -> value(vector.getChild(i), row, type.child(i)))
              .toList();
      case LIST -> values(vector.getArray(row).getElements(), type.child(0));
      case MAP -> entries(vector.getMap(row), type);
      default -> throw new UnsupportedOperationException();
    };
  }

  /**
   * Parses a partition value with Kernel, except for times and binaries: Kernel would parse those
   * in the JVM's time zone and charset.
   */
  public static @Nullable Object partitionValue(Field column, @Nullable String text) {
    return switch (column.type().kind()) {
      case DATE, TIMESTAMP, TIMESTAMP_NTZ, BINARY -> PartitionValueParser.parse(column, text);
      default ->
          text == null
              ? null
              : KernelInternals.partitionValue(type(column.type(), ColumnMappingMode.NONE), text);
    };
  }

  private static List<@Nullable Object> values(ColumnVector vector, Type type) {
    return IntStream.range(0, vector.getSize()).mapToObj(i -> value(vector, i, type)).toList();
  }

  private static List<?> entries(MapValue map, Type type) {
    List<@Nullable Object> keys = values(map.getKeys(), type.child(0));
    List<@Nullable Object> values = values(map.getValues(), type.child(1));
    return IntStream.range(0, keys.size())
        .mapToObj(i -> new AbstractMap.SimpleImmutableEntry<>(keys.get(i), values.get(i)))
        .toList();
  }

  private static StructField physical(Field field, ColumnMappingMode mapping) {
    FieldMetadata.Builder metadata = FieldMetadata.builder();
    if (mapping == ColumnMappingMode.ID) {
      metadata.putLong(FIELD_ID, ColumnMappingMode.fieldId(field));
    }
    return new StructField(
        mapping.physicalName(field), type(field.type(), mapping), true, metadata.build());
  }

  private static DataType type(Type type, ColumnMappingMode mapping) {
    return switch (type.kind()) {
      case BOOLEAN -> BooleanType.BOOLEAN;
      case BYTE, SHORT, INT -> IntegerType.INTEGER;
      case LONG -> LongType.LONG;
      case FLOAT -> FloatType.FLOAT;
      case DOUBLE -> DoubleType.DOUBLE;
      case DECIMAL -> new DecimalType(type.precision(), type.scale());
      case DATE -> DateType.DATE;
      case TIMESTAMP -> TimestampType.TIMESTAMP;
      case TIMESTAMP_NTZ -> TimestampNTZType.TIMESTAMP_NTZ;
      case STRING -> StringType.STRING;
      case BINARY -> BinaryType.BINARY;
      case STRUCT -> physicalSchema(type.children(), mapping);
      case LIST -> new ArrayType(type(type.child(0), mapping), true);
      case MAP -> new MapType(type(type.child(0), mapping), type(type.child(1), mapping), true);
      default -> throw new UnsupportedOperationException();
    };
  }
}
