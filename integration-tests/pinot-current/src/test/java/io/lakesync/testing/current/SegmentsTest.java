package io.lakesync.testing.current;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.executor.segment.MissingStarTreeDetector;
import io.lakesync.lake.api.Type;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentColumnReader;
import org.apache.pinot.segment.spi.ColumnMetadata;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Segments that the current Pinot's classes build and load. */
class SegmentsTest {
  private static final Type STRING = Type.of(Type.Kind.STRING);
  private static final String LONG_TEXT = "é😀".repeat(400);

  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "{'dictionary': {}}",
        "{'dictionary': {'onHeap': true}}",
        "{'dictionary': {'useVarLengthDictionary': false}, 'inverted': {}, 'bloom': {}}",
        "{'dictionary': {'disabled': true}, 'forward': {'compressionCodec': 'ZSTANDARD'}}"
      })
  void stringsStayWholeUnderAnyIndexes(String indexes) throws Exception {
    Table table =
        Table.of("'dataType': 'STRING'")
            .withConfig("'fieldConfigList': [{'name': 'c', 'indexes': %s}]".formatted(indexes));
    assertThat(stored(table, STRING, "a\0b", "a", null, "", LONG_TEXT))
        .containsExactly("a\0b", "a", null, "", LONG_TEXT);
  }

  @Test
  void stringsOfOneLengthKeepTheirNulsWhenPinotChoosesTheDictionary() throws Exception {
    Table table =
        Table.of("'dataType': 'STRING'")
            .withConfig("'tableIndexConfig': {'optimizeDictionaryType': true}");
    assertThat(stored(table, STRING, "a\0b", "a\0c")).containsExactly("a\0b", "a\0c");
  }

  /** CLP takes the row builder. */
  @ParameterizedTest
  @ValueSource(strings = {"", "{'name': 'c', 'encodingType': 'RAW', 'compressionCodec': 'CLP'}"})
  void aSegmentWithNoRowsIsInTheFirstPartition(String field) throws Exception {
    Table table =
        Table.of("'dataType': 'STRING'")
            .withConfig("%s, 'fieldConfigList': [%s]".formatted(Table.PARTITIONED, field));
    ColumnMetadata column =
        table.load(scratch, STRING).getSegmentMetadata().getColumnMetadataFor("c");
    assertThat(column.getPartitions()).containsExactly(0);
    assertThat(column.getPartitionFunction().getName()).isEqualTo("Murmur");
    assertThat(column.getPartitionFunction().getNumPartitions()).isEqualTo(4);
  }

  @Test
  void nanAndNegativeZeroAreKeptInARawColumnAndRefusedInADictionary() throws Exception {
    Type type = Type.of(Type.Kind.DOUBLE);
    Table table = Table.of("'dataType': 'DOUBLE'");
    Table raw = table.withConfig("'tableIndexConfig': {'noDictionaryColumns': ['c']}");
    assertThat(stored(raw, type, Double.NaN, -0.0, 0.0, null))
        .containsExactly(Double.NaN, -0.0, 0.0, null);
    assertThatThrownBy(() -> stored(table, type, Double.NaN))
        .hasMessageContaining("noDictionaryColumns");
  }

  @Test
  void aVectorIndexFindsItsRows() throws Exception {
    Table table =
        Table.of("'dataType': 'FLOAT', 'singleValueField': false")
            .withConfig(
                """
                'fieldConfigList': [{'name': 'c', 'encodingType': 'RAW', 'indexType': 'VECTOR',
                  'properties': {'vectorIndexType': 'HNSW', 'vectorDimension': '2',
                                 'vectorDistanceFunction': 'EUCLIDEAN', 'version': '1'}}]
                """);
    ImmutableSegment segment =
        table.load(
            scratch,
            Type.list(Type.of(Type.Kind.FLOAT)),
            List.of(1f, 1f),
            List.of(9f, 9f),
            List.of(5f, 5f));

    assertThat(
            segment.getDataSource("c").getVectorIndex().getDocIds(new float[] {8, 8}, 1).toArray())
        .containsExactly(1);
    segment.destroy();
  }

  /** CLP takes the row builder. */
  @ParameterizedTest
  @ValueSource(strings = {"", "{'name': 'c', 'encodingType': 'RAW', 'compressionCodec': 'CLP'}"})
  void bothBuildersSortByTheSortedColumn(String field) throws Exception {
    Table table =
        Table.of("'dataType': 'STRING'")
            .withConfig(
                "'tableIndexConfig': {'sortedColumn': ['c']}, 'fieldConfigList': [%s]"
                    .formatted(field));

    assertThat(stored(table, STRING, "z", null, "a", "o")).containsExactly("a", null, "o", "z");
  }

  @ParameterizedTest
  @CsvSource({"COUNT__*, false", "SUM__c, true"})
  void aStarTreeThatPinotLeavesOutIsNoticed(String aggregate, boolean missing) throws Exception {
    Table table =
        Table.of("'dataType': 'STRING'")
            .withConfig(
                """
                'tableIndexConfig': {'starTreeIndexConfigs':
                  [{'dimensionsSplitOrder': ['c'], 'functionColumnPairs': ['%s']}]}
                """
                    .formatted(aggregate));

    Path segment = table.build(scratch, STRING, "no number", "nor this");

    assertThat(MissingStarTreeDetector.areMissing(segment, table.config())).isEqualTo(missing);
  }

  /** Pinot skips a segment by these, so a wrong one would lose rows. CLP takes the row builder. */
  @ParameterizedTest
  @ValueSource(strings = {"", "{'name': 'c', 'encodingType': 'RAW', 'compressionCodec': 'CLP'}"})
  void aStringsBoundsAreRightOrAbsent(String field) throws Exception {
    Table table =
        Table.of("'dataType': 'STRING'").withConfig("'fieldConfigList': [%s]".formatted(field));
    List<String> kept = List.of("", "a b", " a ", "a,b", "é=:#", "${x}", "a\nb", "a\\b", "\\u0041");
    List<String> awkward =
        List.of(
            "\0\0", "a\0\0b", "\0 a", "a \0", "\0,", "\ta", "a\n", "\0", "\\\\", "a\\\\b", "\\,",
            "\\", ",", " ", "😀", LONG_TEXT);
    SoftAssertions softly = new SoftAssertions();
    for (String value : Stream.concat(kept.stream(), awkward.stream()).toList()) {
      ImmutableSegment segment = table.load(scratch, STRING, value);
      ColumnMetadata column = segment.getSegmentMetadata().getColumnMetadataFor("c");
      softly
          .assertThat(new Object[] {column.getMinValue(), column.getMaxValue()})
          .as(Arrays.toString(value.chars().limit(9).toArray()))
          .isSubsetOf(kept.contains(value) ? List.of(value) : Arrays.asList(value, null));
      segment.destroy();
    }
    softly.assertAll();
  }

  @Test
  void aDecimalMayBeADimension() throws Exception {
    BigDecimal wide = new BigDecimal("-123456789012345678901234567890.10");
    BigDecimal zero = new BigDecimal("0.00");
    assertThat(stored(Table.of("'dataType': 'BIG_DECIMAL'"), Type.decimal(38, 2), wide, null, zero))
        .containsExactly(wide, null, zero);
  }

  @Test
  void aListFillsAMultiValueColumn() throws Exception {
    Table table = Table.of("'dataType': 'STRING', 'singleValueField': false");
    assertThat(stored(table, Type.list(STRING), List.of("b", "a"), null))
        .containsExactly(new Object[] {"b", "a"}, null);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "'indexTypes': ['TIMESTAMP'],"})
  void theServerAddsATimestampIndexWithTheRightValues(String types) throws Exception {
    Table table =
        Table.of("'dataType': 'TIMESTAMP'")
            .withConfig(
                "'fieldConfigList': [{'name': 'c', %s 'timestampConfig': {'granularities': ['DAY']}}]"
                    .formatted(types));
    ImmutableSegment segment =
        table.load(scratch, Type.of(Type.Kind.TIMESTAMP), Instant.parse("2024-03-05T10:00:00Z"));
    assertThat(values(segment, "$c$DAY"))
        .containsExactly(Instant.parse("2024-03-05T00:00:00Z").toEpochMilli());
  }

  @Test
  void aSegmentWithNoRowsKeepsItsProvenance() throws Exception {
    ImmutableSegment segment = Table.of("'dataType': 'STRING'").load(scratch, STRING);
    assertThat(segment.getSegmentMetadata().getTotalDocs()).isZero();
    assertThat(segment.getSegmentMetadata().getCustomMap())
        .containsAllEntriesOf(Map.of("key", "value"));
  }

  @Test
  void nullsAreRecordedByColumnAndRefusedWhereTheyCannotBe() throws Exception {
    String byColumn = "'enableColumnBasedNullHandling': true";
    Table notNull = Table.of("'dataType': 'STRING', 'notNull': true");
    assertThat(stored(Table.of("'dataType': 'STRING'").withSchema(byColumn), STRING, "a", null))
        .containsExactly("a", null);
    assertThat(stored(notNull, STRING, "a", null)).containsExactly("a", null);
    assertThat(stored(notNull.withSchema(byColumn), STRING, "a", "b")).containsExactly("a", "b");
    assertThatThrownBy(() -> stored(notNull.withSchema(byColumn), STRING, "a", null))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("\"c\" is notNull");
  }

  @Test
  void aDeclaredLengthFollowsItsStrategy() throws Exception {
    assertThat(stored(limited("STRING", "TRIM_LENGTH"), STRING, "abc", "abcd"))
        .containsExactly("abc", "abc");
    assertThat(stored(limited("STRING", "NO_ACTION"), STRING, "abc", "abcd"))
        .containsExactly("abc", "abcd");
    assertThat(stored(limited("STRING", "SUBSTITUTE_DEFAULT_VALUE"), STRING, "abc", "abcd"))
        .containsExactly("abc", "null");
    assertThat(
            stored(
                limited("BYTES", "TRIM_LENGTH"),
                Type.of(Type.Kind.BINARY),
                new byte[] {1, 2, 3, 4},
                null))
        .containsExactly(new byte[] {1, 2, 3}, null);
    assertThatThrownBy(() -> stored(limited("STRING", "ERROR"), STRING, "abcd"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("longer than the maxLength 3 of Pinot column \"c\"");
  }

  @Test
  void aDeclaredLengthOf512Applies() throws Exception {
    assertThat(stored(Table.of("'dataType': 'STRING', 'maxLength': 512"), STRING, "x".repeat(600)))
        .containsExactly("x".repeat(512));
  }

  private static Table limited(String type, String strategy) {
    return Table.of(
        "'dataType': '%s', 'maxLength': 3, 'maxLengthExceedStrategy': '%s'"
            .formatted(type, strategy));
  }

  private List<Object> stored(Table table, Type type, Object... values) throws Exception {
    return values(table.load(scratch, type, values), "c");
  }

  private static List<Object> values(ImmutableSegment segment, String column) throws Exception {
    List<Object> values = new ArrayList<>();
    try (PinotSegmentColumnReader reader = new PinotSegmentColumnReader(segment, column)) {
      for (int row = 0; row < segment.getSegmentMetadata().getTotalDocs(); row++) {
        values.add(reader.isNull(row) ? null : reader.getValue(row));
      }
    } finally {
      segment.destroy();
    }
    return values;
  }
}
