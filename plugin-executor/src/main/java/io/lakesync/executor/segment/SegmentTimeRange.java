package io.lakesync.executor.segment;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.pinot.PinotJson;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.utils.IngestionConfigUtils;
import org.apache.pinot.spi.utils.TimeUtils;
import org.jspecify.annotations.Nullable;

/**
 * The time range in a segment's metadata. Nulls do not count, and it is clamped to the years that
 * the controller accepts; the rows keep their own times.
 */
public final class SegmentTimeRange {
  private final TableConfig table;
  private final boolean hybrid;
  private final DateTimeFieldSpec column;
  private @Nullable Comparable<Object> min;
  private @Nullable Comparable<Object> max;

  SegmentTimeRange(TableConfig table, boolean hybrid, DateTimeFieldSpec column) {
    this.table = table;
    this.hybrid = hybrid;
    this.column = column;
  }

  @SuppressWarnings("unchecked") // A column's values are all of one comparable class.
  public void add(@Nullable Object value) {
    if (value != null && (min == null || min.compareTo(value) > 0)) {
      min = (Comparable<Object>) value;
    }
    if (value != null && (max == null || max.compareTo(value) < 0)) {
      max = (Comparable<Object>) value;
    }
  }

  public void applyTo(SegmentGeneratorConfig config) {
    long start = millis(min);
    long end = millis(max);
    if (hybrid && end > System.currentTimeMillis() + boundaryOffset().toMillis()) {
      throw refusal(
          max,
          "would move the hybrid table's time boundary into the future and hide realtime rows",
          "");
    }
    if (TimeColumnAndPruning.of(PinotJson.parseObject(table.toJsonString())).pruned()
        && (start != clamp(start) || end != clamp(end))) {
      throw refusal(
          start != clamp(start) ? min : max,
          "is outside the years 1971 to 2070, where Pinot's time pruner would miss it",
          ", or remove \"time\" from segmentPrunerTypes");
    }
    config.setSegmentTimeUnit(TimeUnit.MILLISECONDS);
    config.setStartTime(Long.toString(clamp(start)));
    config.setEndTime(Long.toString(clamp(end)));
  }

  private long millis(@Nullable Object value) {
    if (value == null) {
      return TimeUtils.getValidMinTimeMillis();
    }
    try {
      return column.getFormatSpec().fromFormatToMillis(value.toString());
    } catch (IllegalArgumentException e) {
      throw refusal(value, "is not in its format " + column.getFormat(), ", or correct the format");
    }
  }

  /** How far before the newest offline row Pinot puts the boundary. */
  private Duration boundaryOffset() {
    String frequency = IngestionConfigUtils.getBatchSegmentIngestionFrequency(table);
    boolean hourly =
        "HOURLY".equalsIgnoreCase(frequency)
            && column.getFormatSpec().getColumnUnit() != TimeUnit.DAYS;
    return hourly ? Duration.ofHours(1) : Duration.ofDays(1);
  }

  private Refusal refusal(@Nullable Object value, String trouble, String otherRemedy) {
    return new Refusal(
        "The time column \"%s\" has the value %s, which %s. Correct it in the source%s."
            .formatted(column.getName(), value, trouble, otherRemedy));
  }

  private static long clamp(long millis) {
    return Math.max(
        TimeUtils.getValidMinTimeMillis(), Math.min(millis, TimeUtils.getValidMaxTimeMillis()));
  }
}
