package io.lakesync.executor.values;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.lake.api.Type;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateTimeConverterTest {
  @ParameterizedTest
  @CsvSource({
    "TIMESTAMP, 1:MILLISECONDS:EPOCH, -1001",
    "LONG, 1:MICROSECONDS:EPOCH, -1000001",
    "LONG, 1:NANOSECONDS:EPOCH, -1000000001"
  })
  void nanosecondsAreFlooredAlikeAsObjectsAndAsNumbers(PinotType type, String format, long stored) {
    long nanos = -1_000_000_001;
    Type source = Type.of(Type.Kind.TIMESTAMP_NANOS);
    PinotColumn column = new PinotColumn("c", type, false, 0, format, "0", TRIM_LENGTH, false);

    assertThat(DateTimeConverter.converter(source, column).apply(Instant.EPOCH.plusNanos(nanos)))
        .isEqualTo(stored);
    DateTimeConverter.epochConverter(source, column)
        .ifPresent(counter -> assertThat(counter.applyAsLong(nanos)).isEqualTo(stored));
  }

  @ParameterizedTest
  @CsvSource({"1:DAYS:EPOCH, -3", "2:DAYS:EPOCH, -2", "1:HOURS:EPOCH, -72"})
  void datesInAnIntAreAlikeAsObjectsAndAsNumbers(String format, int stored) {
    Type source = Type.of(Type.Kind.DATE);
    PinotColumn column =
        new PinotColumn("c", PinotType.INT, false, 0, format, "0", TRIM_LENGTH, false);

    assertThat(DateTimeConverter.converter(source, column).apply(LocalDate.ofEpochDay(-3)))
        .isEqualTo(stored);
    DateTimeConverter.epochConverter(source, column)
        .ifPresent(counter -> assertThat(counter.applyAsLong(-3)).isEqualTo(stored));
  }
}
