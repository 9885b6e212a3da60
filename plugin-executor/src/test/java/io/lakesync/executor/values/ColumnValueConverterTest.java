package io.lakesync.executor.values;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.SourceFieldMapping;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnValueConverterTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TIMESTAMP     | 1969-12-31T23:59:59.9995Z   | TIMESTAMP | 1:MILLISECONDS:EPOCH | -1
          TIMESTAMP     | 1969-12-31T23:59:59.9995Z   | LONG      | 1:MICROSECONDS:EPOCH | -500
          TIMESTAMP     | 1969-12-31T23:59:59Z        | INT       | 1:DAYS:EPOCH         | -1
          TIMESTAMP     | 1970-01-01T00:14:59Z        | LONG      | 5:MINUTES:EPOCH      | 2
          TIMESTAMP     | 2024-01-01T03:00:00Z        | STRING    | 1:DAYS:SIMPLE_DATE_FORMAT:yyyy-MM-dd tz(America/New_York) | 2023-12-31
          TIMESTAMP_NTZ | 2024-01-01T03:00:00Z        | INT       | 1:DAYS:SIMPLE_DATE_FORMAT:yyyyMMdd tz(America/New_York)   | 20240101
          """)
  void aTimeIsFlooredToItsColumnsFormat(
      Kind kind, Instant time, PinotType type, String format, String stored) {
    assertThat(conversion(Type.of(kind), type, false, 0, format, 0).apply(time))
        .hasToString(stored);
  }

  @Test
  void aTimeThatOverflowsItsColumnIsRefused() {
    ColumnValueConverter seconds =
        conversion(Type.of(Kind.DATE), PinotType.INT, false, 0, "1:SECONDS:EPOCH", 0);
    assertThatThrownBy(() -> seconds.apply(LocalDate.of(2040, 1, 1)))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("2040-01-01", "Declare it TIMESTAMP");
  }

  @Test
  void aDeclaredLengthNeverSplitsACharacter() {
    ColumnValueConverter three =
        conversion(Type.of(Kind.STRING), PinotType.STRING, false, 3, "", "null");
    assertThat(three.apply("abcd")).isEqualTo("abc");
    assertThat(three.apply("ab😀")).isEqualTo("ab");
  }

  @Test
  void aDecimalsNullHasTheScaleOfItsValues() {
    ColumnValueConverter decimal =
        conversion(Type.decimal(9, 2), PinotType.BIG_DECIMAL, false, 0, "", BigDecimal.ZERO);
    assertThat(decimal.nullValue()).isEqualTo(new BigDecimal("0.00"));
  }

  @Test
  void aMultiValueColumnHasNoEmptyListAndNoNullElement() {
    ColumnValueConverter list =
        conversion(Type.list(Type.of(Kind.INT)), PinotType.LONG, true, 0, "", -1L);
    assertThat(list.apply(List.of())).isNull();
    assertThat(list.apply(Arrays.asList(1, null))).isEqualTo(new Object[] {1L, -1L});
  }

  @Test
  void jsonKeepsMicrosecondsAndSpellsNestedKeysAsPairs() {
    Type time = Type.of(Kind.TIMESTAMP);
    Type map = Type.map(Type.list(time), Type.of(Kind.BINARY));
    List<Instant> key = List.of(Instant.parse("2024-03-10T02:30:00.123456Z"), Instant.EPOCH);
    assertThat(
            conversion(map, PinotType.JSON, false, 0, "", "null")
                .apply(List.of(Map.entry(key, new byte[] {-1, 0}))))
        .isEqualTo(
            "[{\"key\":[\"2024-03-10T02:30:00.123456Z\",\"1970-01-01T00:00:00.000Z\"],\"value\":\"/wA=\"}]");
  }

  private static ColumnValueConverter conversion(
      Type source,
      PinotType type,
      boolean multiValue,
      int length,
      String format,
      Object nullValue) {
    PinotColumn column =
        new PinotColumn(
            "c", type, multiValue, length, format, nullValue.toString(), TRIM_LENGTH, false);
    return new ColumnValueConverter(
        new SourceFieldMapping(column, List.of(Field.of("c", source))), nullValue);
  }
}
