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
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.AbstractMap;
import java.util.List;
import java.util.function.IntFunction;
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

  /** Gets a value out of one of Kernel's vectors. */
  public interface ValueGetter {
    @Nullable Object get(ColumnVector vector, int row);
  }

  public static @Nullable Object value(ColumnVector vector, int row, Type type) {
    return value(vector, row, type, i -> (child, at) -> value(child, at, type.child(i)));
  }

  /** Gets a value, with the given getter for each child of a nested type. */
  public static @Nullable Object value(
      ColumnVector vector, int row, Type type, IntFunction<ValueGetter> children) {
    if (vector.isNullAt(row)) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> vector.getBoolean(row);
      case BYTE -> (int) (byte) vector.getInt(row);
      case SHORT -> (int) (short) vector.getInt(row);
      case INT, YEAR_MONTH_INTERVAL -> vector.getInt(row);
      case LONG, DAY_TIME_INTERVAL -> vector.getLong(row);
      case FLOAT -> vector.getFloat(row);
      case DOUBLE -> vector.getDouble(row);
      case DECIMAL -> vector.getDecimal(row);
      case DATE -> LocalDate.ofEpochDay(vector.getInt(row));
      case TIMESTAMP, TIMESTAMP_NTZ -> Instant.EPOCH.plus(vector.getLong(row), ChronoUnit.MICROS);
      case TIME -> LocalTime.MIDNIGHT.plus(vector.getLong(row), ChronoUnit.MICROS);
      case STRING -> vector.getString(row);
      case BINARY, GEOSPATIAL -> vector.getBinary(row);
      case STRUCT ->
          IntStream.range(0, type.children().size())
              .mapToObj(i -> children.apply(i).get(vector.getChild(i), row))
              .toList();
      case LIST -> values(vector.getArray(row).getElements(), children.apply(0));
      case MAP -> entries(vector.getMap(row), children);
      default -> throw new UnsupportedOperationException();
    };
  }

  /**
   * Parses a partition value with Kernel, except for times and binaries: Kernel would parse those
   * in the JVM's time zone and charset. It knows no intervals and no void.
   */
  public static @Nullable Object partitionValue(Field column, @Nullable String text) {
    return switch (column.type().kind()) {
      case DATE,
          TIMESTAMP,
          TIMESTAMP_NTZ,
          BINARY,
          TIME,
          YEAR_MONTH_INTERVAL,
          DAY_TIME_INTERVAL,
          VOID ->
          PartitionValueParser.parse(column, text);
      default ->
          text == null
              ? null
              : KernelInternals.partitionValue(type(column.type(), ColumnMappingMode.NONE), text);
    };
  }

  private static List<@Nullable Object> values(ColumnVector vector, ValueGetter getter) {
    return IntStream.range(0, vector.getSize()).mapToObj(i -> getter.get(vector, i)).toList();
  }

  private static List<?> entries(MapValue map, IntFunction<ValueGetter> children) {
    List<@Nullable Object> keys = values(map.getKeys(), children.apply(0));
    List<@Nullable Object> values = values(map.getValues(), children.apply(1));
    return IntStream.range(0, keys.size())
        .mapToObj(i -> new AbstractMap.SimpleImmutableEntry<>(keys.get(i), values.get(i)))
        .toList();
  }

  /** The Kernel field with the physical name and id that the data files use. */
  public static StructField physical(Field field, ColumnMappingMode mapping) {
    FieldMetadata.Builder metadata = FieldMetadata.builder();
    if (mapping == ColumnMappingMode.ID) {
      metadata.putLong(FIELD_ID, ColumnMappingMode.fieldId(field));
    }
    return new StructField(
        mapping.physicalName(field), type(field.type(), mapping), true, metadata.build());
  }

  public static DataType type(Type type, ColumnMappingMode mapping) {
    return switch (type.kind()) {
      case BOOLEAN -> BooleanType.BOOLEAN;
      case BYTE, SHORT, INT, YEAR_MONTH_INTERVAL -> IntegerType.INTEGER;
      case LONG, TIME, DAY_TIME_INTERVAL -> LongType.LONG;
      case FLOAT -> FloatType.FLOAT;
      case DOUBLE -> DoubleType.DOUBLE;
      case DECIMAL -> new DecimalType(type.precision(), type.scale());
      case DATE -> DateType.DATE;
      case TIMESTAMP -> TimestampType.TIMESTAMP;
      case TIMESTAMP_NTZ -> TimestampNTZType.TIMESTAMP_NTZ;
      case STRING -> StringType.STRING;
      // Any type serves for the last three, which are asked for only in a file that lacks them.
      case BINARY, GEOSPATIAL, VARIANT, VOID, UNSUPPORTED -> BinaryType.BINARY;
      case STRUCT -> physicalSchema(type.children(), mapping);
      case LIST -> new ArrayType(type(type.child(0), mapping), true);
      case MAP -> new MapType(type(type.child(0), mapping), type(type.child(1), mapping), true);
      default -> throw new UnsupportedOperationException();
    };
  }
}
