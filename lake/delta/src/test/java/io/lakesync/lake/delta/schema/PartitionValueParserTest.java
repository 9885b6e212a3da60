package io.lakesync.lake.delta.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionValueParserTest {
  @ParameterizedTest
  @CsvSource({
    "BOOLEAN, TRUE, true",
    "BYTE, -128, -128",
    "LONG, 9223372036854775807, 9223372036854775807",
    "INT, __HIVE_DEFAULT_PARTITION__, null",
    "FLOAT, 1.0E-5, 1.0E-5",
    "FLOAT, INF, Infinity",
    "DOUBLE, NaN, NaN",
    "DOUBLE, -0.0, -0.0",
    "DECIMAL, -1.5, -1.50",
    "DECIMAL, 0E-18, 0.00",
    "DATE, 0001-01-01, 0001-01-01",
    "DATE, +10000-2-3, +10000-02-03",
    "TIMESTAMP, 2021-03-14 02:30:00, 2021-03-14T02:30:00Z",
    "TIMESTAMP, 1969-12-31 23:59:59.1234567, 1969-12-31T23:59:59.123456Z",
    "TIMESTAMP, 2024-01-01T10:00:00.000001Z, 2024-01-01T10:00:00.000001Z",
    "TIMESTAMP, 2024-01-01T10:00:00+05:30, 2024-01-01T04:30:00Z",
    "TIMESTAMP_NTZ, 2024-01-01 10:00:00, 2024-01-01T10:00:00Z",
    "TIMESTAMP_NTZ, 2024-01-01, 2024-01-01T00:00:00Z",
    "STRING, ' a%20b ', ' a%20b '",
    "STRING, '', ''",
    "INT, '', null"
  })
  void textIsReadWhateverTheZoneAndLocale(Kind kind, String text, String expected) {
    assertThat(String.valueOf(PartitionValueParser.parse(column(kind), text))).isEqualTo(expected);
  }

  @Test
  void binaryIsTheTextsUtf8() {
    assertThat(PartitionValueParser.parse(column(Kind.BINARY), "é"))
        .isEqualTo(new byte[] {(byte) 0xc3, (byte) 0xa9});
  }

  @ParameterizedTest
  @CsvSource({
    "BOOLEAN, maybe",
    "BYTE, 128",
    "DECIMAL, 1000",
    "DATE, 2023-02-29",
    "TIMESTAMP, noon"
  })
  void textThatIsNotOfTheTypeIsRefused(Kind kind, String text) {
    assertThatThrownBy(() -> PartitionValueParser.parse(column(kind), text))
        .hasMessageContaining("\"" + text + "\" of column \"p\"");
  }

  private static Field column(Kind kind) {
    return Field.of("p", kind == Kind.DECIMAL ? Type.decimal(5, 2) : Type.of(kind));
  }
}
