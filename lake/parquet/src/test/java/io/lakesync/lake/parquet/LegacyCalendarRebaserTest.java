package io.lakesync.lake.parquet;

import static io.lakesync.lake.parquet.ParquetTestFile.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Type.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LegacyCalendarRebaserTest {
  /** The instant that the legacy calendar calls noon on 1000-01-01 in UTC. */
  private static final Instant STORED = Instant.parse("1000-01-06T12:00:00Z");

  @TempDir Path folder;

  @Test
  void aRebasedDayKeepsItsDateInTheLegacyCalendar() {
    Calendar legacy = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT);
    for (long day = -900_000; day < -140_000; day++) {
      legacy.setTimeInMillis(day * 86_400_000);
      int year = legacy.get(Calendar.YEAR);
      LocalDate month =
          LocalDate.of(
              legacy.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
              legacy.get(Calendar.MONTH) + 1,
              1);

      assertThat(LegacyCalendarRebaser.rebaseDays(day))
          .isEqualTo(month.toEpochDay() + legacy.get(Calendar.DAY_OF_MONTH) - 1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "2.4.8, other,          01, 01",
    "3.0.1, other,          06, 01",
    "3.5.1, other,          06, 06",
    "3.5.1, legacyDateTime, 01, 06",
    "3.5.1, legacyINT96,    06, 01"
  })
  void sparksMetadataSaysWhatIsRebased(String version, String flag, String day, String int96Day)
      throws IOException {
    ParquetTestFile file =
        write(Map.of("org.apache.spark.version", version, "org.apache.spark." + flag, ""));

    assertThat(file.values(named("day", Kind.DATE)))
        .containsExactly(LocalDate.parse("1000-01-" + day));
    assertThat(file.values(named("millis", Kind.TIMESTAMP)))
        .containsExactly(Instant.parse("1000-01-" + day + "T12:00:00Z"));
    assertThat(file.values(named("int96", Kind.TIMESTAMP)))
        .containsExactly(Instant.parse("1000-01-" + int96Day + "T12:00:00Z"));
    assertThat(file.values(named("millis", Kind.TIMESTAMP_NTZ))).containsExactly(STORED);
  }

  @Test
  void anAncientTimeInARegionsLegacyCalendarIsRefused() throws IOException {
    ParquetTestFile file =
        write(
            Map.of("org.apache.spark.version", "2.4.8", "org.apache.spark.timeZone", "Asia/Tokyo"));

    assertThatThrownBy(() -> file.values(named("millis", Kind.TIMESTAMP)))
        .hasMessageContainingAll("column \"millis\"", "before 1900", "Asia/Tokyo", "CORRECTED");
    assertThat(file.values(named("day", Kind.DATE))).containsExactly(LocalDate.of(1000, 1, 1));
  }

  private ParquetTestFile write(Map<String, String> metadata) throws IOException {
    ParquetTestFile file =
        new ParquetTestFile(
            folder,
            "required int32 day (DATE); required int64 millis (TIMESTAMP_MILLIS); required int96"
                + " int96;");
    file.newRow()
        .append("day", (int) LocalDate.ofInstant(STORED, ZoneOffset.UTC).toEpochDay())
        .append("millis", STORED.toEpochMilli())
        .append("int96", ColumnSample.nanoTime(STORED));
    return file.write(writer -> writer.withExtraMetaData(metadata));
  }
}
