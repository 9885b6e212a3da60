package io.lakesync.executor.values;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotColumnSource;
import io.lakesync.core.mirror.columns.StructFieldExtractor;
import io.lakesync.core.mirror.columns.TypeCompatibility;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes one Pinot column's stored values out of its source column's. */
public final class ColumnValueConverter {
  private final PinotColumnSource feed;
  private final StructFieldExtractor path;
  private final Function<Object, Object> scalar;
  private final Object nullScalar;

  /** Takes what the Pinot schema stores for a null in this column. */
  public ColumnValueConverter(PinotColumnSource feed, Object nullValue) {
    this.feed = feed;
    this.path = new StructFieldExtractor(feed.path());
    Type type = feed.column().multiValue() ? feed.sourceType().child(0) : feed.sourceType();
    this.scalar = scalar(type, feed.column());
    // At another scale it would be a second dictionary entry, equal to a real value's.
    this.nullScalar =
        nullValue instanceof BigDecimal decimal
            ? decimal.setScale(Math.max(type.scale(), decimal.stripTrailingZeros().scale()))
            : nullValue;
  }

  public PinotColumn column() {
    return feed.column();
  }

  /** The top-level source column to read. */
  public Field source() {
    return feed.path().get(0);
  }

  /** What Pinot stores for a null. */
  public Object nullValue() {
    return column().multiValue() ? new Object[] {nullScalar} : nullScalar;
  }

  /** For a time column, if its stored numbers are a plain count of the source's days or micros. */
  public Optional<LongUnaryOperator> timeCounter() {
    return DateTimeConverter.counter(feed.sourceType(), column());
  }

  /** The stored value for a value of {@link #source}. Pinot has no empty multi-value but null. */
  public @Nullable Object apply(@Nullable Object sourceValue) {
    Object value = path.follow(sourceValue);
    Object stored = value == null ? null : stored(value);
    if (stored == null && column().notNull()) {
      throw new Refusal(
          "Pinot column \"%s\" is notNull, but the source has a null%s for it. Remove notNull from the column."
              .formatted(column().name(), column().multiValue() ? " or an empty list" : ""));
    }
    return stored;
  }

  private @Nullable Object stored(Object value) {
    if (!column().multiValue()) {
      return fitted(value);
    }
    List<?> items = (List<?>) value;
    return items.isEmpty()
        ? null
        : items.stream().map(item -> item == null ? nullScalar : fitted(item)).toArray();
  }

  private Object fitted(Object sourceValue) {
    Object value = scalar.apply(sourceValue);
    int limit = column().maxLength();
    if (limit == 0
        || (value instanceof byte[] bytes ? bytes.length : ((String) value).length()) <= limit) {
      return value;
    }
    return switch (column().overflow()) {
      case TRIM_LENGTH ->
          value instanceof byte[] bytes ? Arrays.copyOf(bytes, limit) : cut((String) value, limit);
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
      case LONG -> value -> ((Number) value).longValue();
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
    if (source.nested()) {
      return SparkJsonWriter.of(value, source);
    }
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : (String) value;
  }

  /** Never through the middle of a character. */
  private static String cut(String text, int maxLength) {
    return text.substring(
        0, Character.isHighSurrogate(text.charAt(maxLength - 1)) ? maxLength - 1 : maxLength);
  }
}
