package io.lakesync.executor.values;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.SourceFieldMapping;
import io.lakesync.core.mirror.columns.TypeCompatibility;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Converts a source column's values to the values that one Pinot column stores. */
public final class ColumnValueConverter implements StoredValueConverter {
  private final SourceFieldMapping columnSource;
  private final Function<Object, Object> scalar;
  private final Object nullScalar;

  /** The null value is the column's default null value in the Pinot schema. */
  public ColumnValueConverter(SourceFieldMapping columnSource, Object nullValue) {
    this.columnSource = columnSource;
    Type type =
        columnSource.column().multiValue()
            ? columnSource.sourceType().child(0)
            : columnSource.sourceType();
    this.scalar = scalar(type, columnSource.column());
    // At another scale, the default and an equal real value would be two dictionary entries.
    this.nullScalar =
        nullValue instanceof BigDecimal decimal
            ? decimal.setScale(Math.max(type.scale(), decimal.stripTrailingZeros().scale()))
            : nullValue;
  }

  @Override
  public PinotColumn column() {
    return columnSource.column();
  }

  @Override
  public Field source() {
    return columnSource.path().get(columnSource.path().size() - 1);
  }

  @Override
  public Object nullValue() {
    return column().multiValue() ? new Object[] {nullScalar} : nullScalar;
  }

  /**
   * Converts the source's epoch days or microseconds to the stored number without boxing. Empty if
   * the column's format needs more than arithmetic.
   */
  @Override
  public Optional<LongUnaryOperator> timeCounter() {
    return DateTimeConverter.epochConverter(columnSource.sourceType(), column());
  }

  /**
   * Converts a value of {@link #source}. An empty list becomes null, as Pinot has no empty
   * multi-value.
   */
  @Override
  public @Nullable Object apply(@Nullable Object sourceValue) {
    Object stored = sourceValue == null ? null : stored(sourceValue);
    if (stored == null && column().notNull()) {
      throw new Refusal(
          "Pinot column \"%s\" is notNull, but the source has a null%s for it. Remove notNull from the column."
              .formatted(column().name(), column().multiValue() ? " or an empty list" : ""));
    }
    return stored;
  }

  private @Nullable Object stored(Object value) {
    if (!column().multiValue()) {
      return convertWithinMaxLength(value);
    }
    List<?> items = (List<?>) value;
    return items.isEmpty()
        ? null
        : items.stream()
            .map(item -> item == null ? nullScalar : convertWithinMaxLength(item))
            .toArray();
  }

  private Object convertWithinMaxLength(Object sourceValue) {
    Object value = scalar.apply(sourceValue);
    int limit = column().maxLength();
    if (limit == 0
        || (value instanceof byte[] bytes ? bytes.length : ((String) value).length()) <= limit) {
      return value;
    }
    return switch (column().overflow()) {
      case TRIM_LENGTH ->
          value instanceof byte[] bytes
              ? Arrays.copyOf(bytes, limit)
              : truncate((String) value, limit);
      case SUBSTITUTE_DEFAULT_VALUE -> nullScalar;
      case ERROR ->
          throw new Refusal(
              "The source has a value longer than the maxLength %s of Pinot column \"%s\", whose maxLengthExceedStrategy is ERROR. Raise the maxLength."
                  .formatted(limit, column().name()));
    };
  }

  private static Function<Object, Object> scalar(Type source, PinotColumn column) {
    if (TypeCompatibility.isTime(source)) {
      return DateTimeConverter.converter(source, column);
    }
    return switch (column.type()) {
      case BOOLEAN -> value -> (Boolean) value ? 1 : 0;
      case INT, BYTES, TIMESTAMP -> value -> value;
      case LONG ->
          source.kind() == Type.Kind.TIME
              ? value -> ((LocalTime) value).getLong(ChronoField.MICRO_OF_DAY)
              : value -> ((Number) value).longValue();
      case FLOAT -> value -> ((Number) value).floatValue();
      case DOUBLE -> value -> ((Number) value).doubleValue();
      case BIG_DECIMAL ->
          value ->
              value instanceof BigDecimal
                  ? value
                  : BigDecimal.valueOf(((Number) value).longValue());
      case STRING, JSON -> value -> text(value, source);
    };
  }

  private static String text(Object value, Type source) {
    if (source.nested() || source.kind() == Type.Kind.VARIANT) {
      return SparkJsonWriter.of(value, source);
    }
    return value instanceof BigDecimal decimal
        ? decimal.toPlainString()
        : SparkJsonWriter.scalarText(value, source);
  }

  /** Truncates text without splitting a surrogate pair. */
  private static String truncate(String text, int maxLength) {
    return text.substring(
        0, Character.isHighSurrogate(text.charAt(maxLength - 1)) ? maxLength - 1 : maxLength);
  }
}
