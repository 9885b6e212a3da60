package io.lakesync.executor.values;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotColumnSource;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.executor.pinot.MinionVersions;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Makes one Pinot column's stored values out of its transform's results. Pinot converts the type;
 * from there on they are treated as a source's values are.
 */
final class TransformResultConverter {
  private static final int ANY_PRECISION = 0;

  private final PinotColumn column;
  private final int leastScale;
  private final Consumer<GenericRow> pinotsConversion;
  private final ColumnValueConverter conversion;
  private final GenericRow row = new GenericRow();

  /** Takes the scale of the decimals that the column also gets from the source, or else 0. */
  TransformResultConverter(PinotColumn column, FieldSpec field, int leastScale) {
    this.column = column;
    this.leastScale = leastScale;
    this.pinotsConversion = MinionVersions.typeConversion(field);
    Type type = column.multiValue() ? Type.list(scalarType()) : scalarType();
    this.conversion =
        new ColumnValueConverter(
            new PinotColumnSource(column, List.of(Field.of(column.name(), type))),
            field.getDefaultNullValue());
  }

  Object nullValue() {
    return conversion.nullValue();
  }

  @Nullable Object stored(@Nullable Object result) {
    row.putValue(column.name(), result);
    try {
      pinotsConversion.accept(row);
    } catch (RuntimeException e) {
      throw TransformEvaluator.failed(
          "The conversion to %s of the transform of Pinot column \"%s\""
              .formatted(column.type(), column.name()),
          e);
    }
    Object value = row.getValue(column.name());
    return conversion.apply(
        value instanceof Object[] values
            ? Arrays.stream(values).map(this::scalar).toList()
            : scalar(value));
  }

  private Type scalarType() {
    return switch (column.type()) {
      case BOOLEAN -> Type.of(Kind.BOOLEAN);
      case INT -> Type.of(Kind.INT);
      case LONG, TIMESTAMP -> Type.of(Kind.LONG);
      case FLOAT -> Type.of(Kind.FLOAT);
      case DOUBLE -> Type.of(Kind.DOUBLE);
      case BIG_DECIMAL -> Type.decimal(ANY_PRECISION, leastScale);
      case STRING, JSON -> Type.of(Kind.STRING);
      case BYTES -> Type.of(Kind.BINARY);
    };
  }

  /** Equal decimals get one scale, or they would be two entries of a dictionary. */
  private @Nullable Object scalar(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.setScale(Math.max(leastScale, decimal.stripTrailingZeros().scale()));
    }
    return column.type() == PinotType.BOOLEAN && value instanceof Integer bit
        ? (Object) (bit != 0)
        : value;
  }
}
