package io.lakesync.lake.iceberg.slices;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.iceberg.schema.IcebergValueConverter;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/**
 * Derives the bounds of a data file's columns from its manifest entry: from the column statistics
 * and the partition values.
 */
record ManifestColumnBounds(
    DataFile file, PartitionSpec spec, DataFileAndDeletesDescriptor locator) {
  /**
   * A timestamp bound this close to 1970 is ignored, as it may be in another unit: milliseconds if
   * the file was imported, or days if the column used to be a date.
   */
  private static final long DOUBTFUL_MICROS = TimeUnit.DAYS.toMicros(3650);

  /**
   * A timestamp bound this far from 1970 is ignored, as it may be an imported file's nanoseconds.
   */
  private static final long UNLIKELY_MICROS = TimeUnit.DAYS.toMicros(300 * 365);

  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
  private static final Map<String, ChronoUnit> PERIODS =
      Map.of(
          "year", ChronoUnit.YEARS,
          "month", ChronoUnit.MONTHS,
          "day", ChronoUnit.DAYS,
          "hour", ChronoUnit.HOURS);

  Bounds of(NestedField field) {
    // Nested fields get no bounds: file formats differ on whether a null struct counts as a null in
    // each of its fields.
    boolean topLevel = spec.schema().asStruct().field(field.fieldId()) != null;
    if (!topLevel || !field.type().isPrimitiveType() || hasUnusableBounds(field.type())) {
      return Bounds.UNKNOWN;
    }
    if (locator.hasConstant(field)) {
      return Bounds.exactly(
          IcebergValueConverter.ofInternal(field.type(), locator.constant(field)));
    }
    Bounds measured = ofStatistics(field);
    return measured.min() == null && measured.values()
        ? ofTimePartition(field).orElse(measured)
        : measured;
  }

  /** A shape's bounds are the corners of a box, and an imported file's times may be in any unit. */
  private static boolean hasUnusableBounds(Type type) {
    return switch (type.typeId()) {
      case TIME, TIMESTAMP_NANO, GEOMETRY, GEOGRAPHY, UNKNOWN -> true;
      default -> false;
    };
  }

  private Bounds ofStatistics(NestedField field) {
    Long nulls = find(file.nullValueCounts(), field);
    Object min = bound(field.type(), find(file.lowerBounds(), field), -0.0);
    Object max = bound(field.type(), find(file.upperBounds(), field), 0.0);
    // An upper bound ignores NaN, so it holds only if the file has none.
    if ((max instanceof Float || max instanceof Double)
        && !Objects.equals(find(file.nanValueCounts(), field), 0L)) {
      max = null;
    }
    return new Bounds(
        min,
        max,
        nulls == null || nulls > 0,
        nulls == null || !nulls.equals(find(file.valueCounts(), field)));
  }

  /**
   * Decodes a lower or upper bound. A truncated string is still valid, since writers round a lower
   * bound down and an upper bound up.
   */
  private static @Nullable Object bound(Type type, @Nullable ByteBuffer stored, double zero) {
    if (stored == null) {
      return null;
    }
    return switch (type.typeId()) {
      // Writers disagree on how these are ordered.
      case UUID, BINARY, FIXED -> null;
      case STRING -> {
        String text = new String(ByteBuffers.toByteArray(stored), UTF_8);
        // A string that was truncated inside a character no longer sorts correctly.
        yield text.indexOf(0xFFFD) < 0 ? text : null;
      }
      case FLOAT, DOUBLE -> {
        double number = Conversions.<Number>fromByteBuffer(type, stored).doubleValue();
        yield Double.isNaN(number) ? null : floating(type, number == 0 ? zero : number);
      }
      case TIMESTAMP -> {
        long distance = Math.abs(Conversions.<Long>fromByteBuffer(type, stored));
        yield distance < DOUBTFUL_MICROS || distance > UNLIKELY_MICROS ? null : value(type, stored);
      }
      default -> value(type, stored);
    };
  }

  private static @Nullable Object value(Type type, ByteBuffer stored) {
    return IcebergValueConverter.ofInternal(type, Conversions.fromByteBuffer(type, stored));
  }

  private static Object floating(Type type, double number) {
    if (type.typeId() == Type.TypeID.FLOAT) {
      return (float) number;
    }
    return number;
  }

  /** The bounds that follow from the file's year, month, day or hour partition. */
  private Optional<Bounds> ofTimePartition(NestedField field) {
    for (int i = 0; i < spec.fields().size(); i++) {
      PartitionField partition = spec.fields().get(i);
      ChronoUnit unit = PERIODS.get(partition.transform().toString());
      // Old writers put times before 1970 into the next period, so those partitions give no bounds.
      if (partition.sourceId() == field.fieldId()
          && unit != null
          && file.partition().get(i, Object.class) instanceof Integer period
          && period > 0) {
        LocalDateTime first = EPOCH.plus(period, unit);
        LocalDateTime last = EPOCH.plus(period + 1L, unit).minus(1, ChronoUnit.MICROS);
        return Optional.of(new Bounds(time(field, first), time(field, last), false, true));
      }
    }
    return Optional.empty();
  }

  private static Object time(NestedField field, LocalDateTime time) {
    return field.type().typeId() == Type.TypeID.DATE
        ? time.toLocalDate()
        : time.toInstant(ZoneOffset.UTC);
  }

  private static <T> @Nullable T find(@Nullable Map<Integer, T> statistic, NestedField field) {
    return statistic == null ? null : statistic.get(field.fieldId());
  }
}
