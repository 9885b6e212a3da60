package io.lakesync.executor.values;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.IntervalLiteral;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.VariantValue;
import java.time.Instant;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkJsonWriterTest {
  @Test
  void aStructKeepsAVariantsNullAndLeavesOutASqlNull() {
    Type variant = Type.of(Kind.VARIANT);
    Type type = Type.struct(Stream.of("a", "b", "c").map(name -> Field.of(name, variant)).toList());
    List<?> value =
        Arrays.asList(null, new VariantValue(null), new VariantValue(Map.of("k", List.of("\""))));

    assertThat(SparkJsonWriter.of(value, type)).isEqualTo("{\"b\":null,\"c\":{\"k\":[\"\\\"\"]}}");
  }

  @Test
  void variantsAreEmbeddedAtAnyDepthBesideOtherValues() {
    Type variants = Type.map(Type.of(Kind.STRING), Type.list(Type.of(Kind.VARIANT)));
    Type type = Type.struct(List.of(Field.of("b", Type.of(Kind.BINARY)), Field.of("m", variants)));
    List<?> value =
        List.of(
            new byte[] {0, -1},
            List.of(Map.entry("a\"", Arrays.asList(new VariantValue("x"), null))));

    assertThat(SparkJsonWriter.of(value, type))
        .isEqualTo("{\"b\":\"AP8=\",\"m\":{\"a\\\"\":[\"x\",null]}}");
  }

  @Test
  void timesKeepAllTheirDigitsAndShapesAreBase64() {
    Type type =
        Type.struct(
            Stream.of(Kind.TIME, Kind.TIMESTAMP_NANOS, Kind.TIMESTAMP_NTZ_NANOS, Kind.GEOSPATIAL)
                .map(kind -> Field.of("c" + kind.name().length(), Type.of(kind)))
                .toList());
    List<?> value =
        List.of(LocalTime.NOON, Instant.ofEpochSecond(0, 1), Instant.EPOCH, new byte[] {0, -1});

    assertThat(SparkJsonWriter.of(value, type))
        .isEqualTo(
            "{\"c4\":\"12:00:00\",\"c15\":\"1970-01-01T00:00:00.000000001Z\","
                + "\"c19\":\"1970-01-01T00:00:00.000\",\"c10\":\"AP8=\"}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          YEAR_MONTH_INTERVAL | year to month    | 18                   | INTERVAL '1-6' YEAR TO MONTH
          YEAR_MONTH_INTERVAL | year to month    | -2147483648          | INTERVAL '-178956970-8' YEAR TO MONTH
          YEAR_MONTH_INTERVAL | year             | 120                  | INTERVAL '10' YEAR
          YEAR_MONTH_INTERVAL | month            | 14                   | INTERVAL '14' MONTH
          DAY_TIME_INTERVAL   | day to second    | 131076000022         | INTERVAL '1 12:24:36.000022' DAY TO SECOND
          DAY_TIME_INTERVAL   | day to second    | 0                    | INTERVAL '0 00:00:00' DAY TO SECOND
          DAY_TIME_INTERVAL   | day to second    | -9223372036854775808 | INTERVAL '-106751991 04:00:54.775808' DAY TO SECOND
          DAY_TIME_INTERVAL   | hour             | 360000000000         | INTERVAL '100' HOUR
          DAY_TIME_INTERVAL   | minute to second | -61500000            | INTERVAL '-01:01.5' MINUTE TO SECOND
          """)
  void anIntervalIsItsSqlLiteral(Kind kind, String units, long value, String literal) {
    Type type = Type.labelled(kind, "interval " + units);

    assertThat(SparkJsonWriter.scalarText(value, type)).isEqualTo(literal);
    assertThat(IntervalLiteral.parse(literal, type)).isEqualTo(value);
  }
}
