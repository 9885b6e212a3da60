package io.lakesync.executor.values;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.SourceFieldMapping;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Converts a transform's results to the values that one Pinot column stores. Pinot converts the
 * type, and then {@link ColumnValueConverter} treats them like source values.
 */
final class TransformResultConverter {
  private static final int ANY_PRECISION = 0;

  private final PinotColumn column;
  private final int minScale;
  private final Consumer<GenericRow> pinotTypeConversion;
  private final ColumnValueConverter converter;
  private final GenericRow row = new GenericRow();

  /**
   * The minimum scale is that of the source's decimals if they fill this column too, and otherwise
   * 0.
   */
  TransformResultConverter(PinotColumn column, FieldSpec field, int minScale) {
    this.column = column;
    this.minScale = minScale;
    Schema schema = new Schema();
    schema.addField(field);
    TableConfig anyTable = new TableConfigBuilder(TableType.OFFLINE).setTableName("any").build();
    this.pinotTypeConversion = PinotAdapter.current().typeConversion(anyTable, schema);
    this.converter =
        new ColumnValueConverter(
            new SourceFieldMapping(column, List.of(Field.of(column.name(), type()))),
            field.getDefaultNullValue());
  }

  /** The type of the results once Pinot has converted them. */
  Type type() {
    return column.multiValue() ? Type.list(scalarType()) : scalarType();
  }

  Object nullValue() {
    return converter.nullValue();
  }

  @Nullable Object convert(@Nullable Object result) {
    return converter.apply(hasColumnsType(result) ? result : convertedByPinot(result));
  }

  /** Pinot's conversion would leave such a value as it is. */
  private boolean hasColumnsType(@Nullable Object result) {
    return !column.multiValue()
        && switch (column.type()) {
          case INT -> result instanceof Integer;
          case LONG -> result instanceof Long;
          case DOUBLE -> result instanceof Double;
          case STRING -> result instanceof String;
          default -> false;
        };
  }

  private @Nullable Object convertedByPinot(@Nullable Object result) {
    row.putValue(column.name(), result);
    try {
      pinotTypeConversion.accept(row);
    } catch (RuntimeException e) {
      throw IngestionFunctionEvaluator.failed(
          "The conversion to %s of the transform of Pinot column \"%s\""
              .formatted(column.type(), column.name()),
          e);
    }
    Object value = row.getValue(column.name());
    return value instanceof Object[] values
        ? Arrays.stream(values).map(this::scalar).toList()
        : scalar(value);
  }

  private Type scalarType() {
    return switch (column.type()) {
      case BOOLEAN -> Type.of(Kind.BOOLEAN);
      case INT -> Type.of(Kind.INT);
      case LONG, TIMESTAMP -> Type.of(Kind.LONG);
      case FLOAT -> Type.of(Kind.FLOAT);
      case DOUBLE -> Type.of(Kind.DOUBLE);
      case BIG_DECIMAL -> Type.decimal(ANY_PRECISION, minScale);
      case STRING, JSON -> Type.of(Kind.STRING);
      case BYTES -> Type.of(Kind.BINARY);
    };
  }

  /** Gives equal decimals the same scale, or they would be two dictionary entries. */
  private @Nullable Object scalar(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.setScale(Math.max(minScale, decimal.stripTrailingZeros().scale()));
    }
    return column.type() == PinotType.BOOLEAN && value instanceof Integer bit
        ? (Object) (bit != 0)
        : value;
  }
}
