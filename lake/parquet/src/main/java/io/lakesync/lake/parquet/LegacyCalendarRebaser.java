package io.lakesync.lake.parquet;

import io.lakesync.lake.common.ReadRefusedException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;

/**
 * Rebases the dates and timestamps that Spark wrote in its legacy calendar, which is Julian before
 * October 1582. Rebased values keep their year, month, day and time of day.
 *
 * @param legacyDates whether the file's dates and INT64 timestamps use the legacy calendar
 * @param legacyInt96 whether its INT96 timestamps do
 * @param zone the writer's time zone, or UTC if the file does not record it
 */
record LegacyCalendarRebaser(boolean legacyDates, boolean legacyInt96, String zone) {
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final long JULIAN_FIRST_OF_MARCH_0 = -719_470;
  static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final long START_OF_1900 = LocalDate.of(1900, 1, 1).toEpochDay() * MICROS_PER_DAY;

  static LegacyCalendarRebaser of(Map<String, String> metadata) {
    String version = metadata.get("org.apache.spark.version");
    if (version == null) {
      return new LegacyCalendarRebaser(false, false, "UTC");
    }
    // Compare the versions as text, as Spark does.
    return new LegacyCalendarRebaser(
        version.compareTo("3.0.0") < 0 || metadata.containsKey("org.apache.spark.legacyDateTime"),
        version.compareTo("3.1.0") < 0 || metadata.containsKey("org.apache.spark.legacyINT96"),
        metadata.getOrDefault("org.apache.spark.timeZone", "UTC"));
  }

  static long rebaseDays(long day) {
    if (day >= FIRST_GREGORIAN_DAY) {
      return day;
    }
    // In a year that starts in March, a date has the same day of the year in both calendars. A leap
    // day that only the Julian calendar has becomes the first of March, as it does in Spark.
    long quarterDays = 4 * (day - JULIAN_FIRST_OF_MARCH_0) + 3;
    int year = (int) Math.floorDiv(quarterDays, 1461);
    return LocalDate.of(year, 3, 1).toEpochDay() + Math.floorMod(quarterDays, 1461) / 4;
  }

  /**
   * The function that rebases timestamps. For times before 1900, Spark uses its own copy of each
   * time zone's history, which the JVM's may not match. So such a time is refused unless the zone
   * is a fixed offset.
   */
  LongUnaryOperator microsRebase(String column) {
    ZoneId id = TimeZone.getTimeZone(zone).toZoneId().normalized();
    return micros -> {
      if (micros >= START_OF_1900) {
        return micros;
      }
      if (!(id instanceof ZoneOffset offset)) {
        throw ReadRefusedException.ofColumn(
            column,
            "holds a time before 1900 in Spark's legacy calendar for "
                + zone
                + ". Rewrite the file with spark.sql.parquet.datetimeRebaseModeInWrite and"
                + " spark.sql.parquet.int96RebaseModeInWrite set to CORRECTED.");
      }
      long day = Math.floorDiv(micros + offset.getTotalSeconds() * 1_000_000L, MICROS_PER_DAY);
      return micros + (rebaseDays(day) - day) * MICROS_PER_DAY;
    };
  }
}
