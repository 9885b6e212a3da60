package io.lakesync.it.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** The design's table of types, row by row, from one source with extremes and nulls. */
@ResourceLock(Locks.SHARED_CLUSTER)
class TypesIT {
  private static final String VALUES =
      """
      SELECT * FROM VALUES
       (1, true, -128Y, -32768S, -2147483648, -9223372036854775808L, float('NaN'), double('NaN'),
        -999.99, 99999999999999999999.999999999999999999, DATE'1900-01-01',
        TIMESTAMP'1969-12-31 23:59:59.999501', TIMESTAMP_NTZ'2024-03-10 02:30:00.123456', '', X'',
        named_struct('a', 1, 'b', 'x'), array(3, 1, 3), array('b', 'a,c'), map('k', 1)),
       (2, false, 127Y, 32767S, 2147483647, 9007199254740993L, float(0.1), -0.0D,
        100.10, 0.000000000000000001, DATE'9999-12-31',
        TIMESTAMP'2024-11-03 04:00:00.000001', TIMESTAMP_NTZ'1600-01-01 00:00:00', 'null', X'00FF00',
        named_struct('a', NULL, 'b', NULL), array(7), array(''), map('k', NULL)),
       (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
        NULL, NULL, NULL)
       AS t(id, yes, tiny, small, whole, big, single, twice, price, wide, birthday, moment, wall,
        words, raw, nest, numbers, tags, counts)
      """;

  private static final Pinot PINOT = Sandbox.shared().pinot();
  private static final DeltaSource SOURCE = DeltaSource.local().create(VALUES);
  private static final Rows ROWS = SOURCE.rows();

  @Test
  void initDeclaresTheDesignsTypesAndSyncFillsThemExactly() {
    assertThat(Cli.run(PINOT, "init", SOURCE.uri(), "--name", "types").exit()).isZero();
    try (Mirror mirror = PINOT.mirror("types")) {
      ChildProcess.Outcome sync = Cli.run(PINOT, "sync", "types");
      assertThat(sync.exit()).as(sync.err()).isZero();
      mirror.assertHolds(ROWS);
      mirror.assertVerifies();

      TableDefinition made =
          new TableDefinition((ObjectNode) PINOT.get("/schemas/types"), Json.object());
      assertThat(ROWS.columns().stream().map(c -> made.field(c.name()).get("dataType").asText()))
          .containsExactly(
              ("INT BOOLEAN INT INT INT LONG FLOAT DOUBLE BIG_DECIMAL BIG_DECIMAL TIMESTAMP"
                      + " TIMESTAMP TIMESTAMP STRING BYTES JSON JSON JSON JSON")
                  .split(" ", -1));
      List<String> summed = List.of("tiny", "small", "whole");
      assertThat(mirror.checksum(summed)).isEqualTo(Checksum.of(ROWS, summed));
    }
  }

  @Test
  void theOtherAcceptedTypesHoldWhatSparkCastsTo() {
    Rows expected =
        SOURCE.query(
            """
            SELECT bigint(tiny) AS tiny, float(small) AS small, double(whole) AS whole,
              CAST(big AS DECIMAL(20)) AS big, double(single) AS single, double(price) AS price,
              format_number(wide, '0.000000000000000000') AS wide, unix_micros(moment) AS moment,
              date_format(wall, 'yyyy-MM-dd HH:mm:ss') AS wall, unix_date(birthday) AS birthday,
              int(date_format(birthday, 'yyyyMMdd')) AS stamp, nest.b AS inner_b
            FROM $T
            """);
    TableDefinition definition =
        SOURCE
            .definition(expected)
            .dateTime("moment", "LONG", "1:MICROSECONDS:EPOCH")
            .dateTime("wall", "STRING", "1:SECONDS:SIMPLE_DATE_FORMAT:yyyy-MM-dd HH:mm:ss")
            .dateTime("birthday", "INT", "1:DAYS:EPOCH")
            .dateTime("stamp", "INT", "1:DAYS:SIMPLE_DATE_FORMAT:yyyyMMdd")
            .set("lakesync.column.stamp", "birthday")
            .set("lakesync.column.inner_b", "nest.b");
    try (Mirror mirror = PINOT.create(definition).sync()) {
      mirror.assertHolds(expected);
      mirror.assertVerifies();
    }
  }

  @Test
  void aListOfScalarsFillsAMultiValueColumnInOrder() {
    TableDefinition definition =
        SOURCE
            .definition(ROWS.keep("id"::equals))
            .multiValue("numbers", "LONG")
            .multiValue("tags", "STRING");
    try (Mirror mirror = PINOT.create(definition).sync()) {
      assertThat(mirror.select("numbers, tags", "WHERE id < 3 ORDER BY id"))
          .containsExactly(
              Json.of(List.of(List.of("3", "1", "3"), List.of("b", "a,c"))),
              Json.of(List.of(List.of("7"), List.of(""))));
      assertThat(mirror.count("tags = 'a,c' AND numbers = 1")).isOne();
      assertThat(mirror.count("tags IS NULL AND numbers IS NULL")).isOne();
      mirror.assertVerifies();
    }
  }

  @Test
  void jsonIsSpelledAsToJsonSpellsIt() {
    DeltaSource source =
        DeltaSource.local()
            .create(
                """
                SELECT named_struct(
                    'yes', true, 'big', 9007199254740993L, 'single', float(0.1), 'twice', 1.0E300D,
                    'odd', array(double('NaN'), double('-Infinity'), -0.0D, NULL),
                    'price', 100.10, 'tiny', 0.000000000000000001, 'raw', X'00FF', 'none', int(NULL),
                    'day', DATE'1900-01-01', 'moment', TIMESTAMP'1969-12-31 23:59:59.999',
                    'wall', TIMESTAMP_NTZ'2024-03-10 02:30:00', 'words', 'Zoë "q" \\\\ \\n\\u0000',
                    'by_number', map(2, 'b', 1, NULL), 'empty', array_repeat(1, 0)) AS everything,
                  array(TIMESTAMP'2024-03-10 02:30:00.123456') AS micros,
                  map(array(1), 'one') AS pairs
                """);
    Rows expected =
        source.query(
            """
            SELECT to_json(everything) AS everything,
              to_json(micros, map('timestampFormat', "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX")) AS micros,
              to_json(map_entries(pairs)) AS pairs
            FROM $T
            """);
    TableDefinition definition = source.definition(expected);
    expected.columns().forEach(column -> definition.column(column.name(), "JSON"));
    try (Mirror mirror = PINOT.create(definition).sync()) {
      mirror.assertHolds(expected);
      mirror.assertVerifies();
    }
  }

  @Test
  void awkwardStringsArriveWholeAndFiltersFindThem() {
    List<String> strings =
        List.of(
            "long ".repeat(1200),
            "long ".repeat(1200) + "er",
            "nul\0inside",
            "nul\0",
            "nul",
            "a,b",
            "back\\slash\\",
            "${x}",
            "${sys:user.home}",
            " padded ",
            "it's",
            "line\nbreak",
            "",
            "～",
            "😀",
            "İı");
    // A segment's least and greatest values also go through its metadata file, so each has its own.
    String values =
        IntStream.range(0, strings.size())
            .mapToObj(i -> "(" + i + ", string(X'" + hex(strings.get(i)) + "'))")
            .collect(Collectors.joining(", "));
    String columns =
        IntStream.range(0, strings.size())
            .mapToObj(i -> ", string(X'" + hex(strings.get(i)) + "') AS only" + i)
            .collect(Collectors.joining());
    DeltaSource source =
        DeltaSource.local()
            .create("SELECT *" + columns + " FROM VALUES " + values + " AS t(id, s)");
    Rows expected = source.rows();
    assertThat(expected.column("s")).hasSameElementsAs(strings);
    TableDefinition definition = source.definition(expected).set("lakesync.column.cut", "s");
    definition.column("cut", "STRING").field("cut").put("maxLength", 4);
    try (Mirror mirror = PINOT.create(definition).sync()) {
      mirror.assertHolds(expected);
      SoftAssertions.assertSoftly(
          softly -> {
            for (int i = 0; i < strings.size(); i++) {
              String literal = "'" + strings.get(i).replace("'", "''") + "'";
              softly.assertThat(mirror.count("s = " + literal)).as("s, string %s", i).isOne();
              softly
                  .assertThat(mirror.count("only" + i + " = " + literal))
                  .as("only%s", i)
                  .isEqualTo(strings.size());
            }
          });
      assertThat(mirror.count("cut = 'long'")).isEqualTo(2);
      mirror.assertVerifies();
    }
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }
}
