package io.lakesync.lake.delta;

import static io.lakesync.lake.delta.HandwrittenDeltaTable.PROTOCOL;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.action;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.field;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.list;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.map;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.metadata;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.struct;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.example.data.Group;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests columns whose values differ from what the files store. Both readers must give what Spark
 * 4.1 gives.
 */
class ReadRulesTest {
  private static final String DECLARED = "__CHAR_VARCHAR_TYPE_STRING";

  @TempDir Path folder;
  private HandwrittenDeltaTable table;

  @BeforeEach
  void placeTheTable() {
    table = new HandwrittenDeltaTable(folder);
  }

  @Test
  void anEmptyPartitionValueIsNullUnlessItIsTextOrBinary() throws IOException {
    Map<String, Object> file = table.file("f", 1);
    file.put("partitionValues", Map.of("s", "", "i", "", "c", "", "b", ""));
    String metadata =
        metadata(
            Map.of(),
            List.of("s", "i", "c", "b"),
            field("s", "string"),
            field("i", "integer", Map.of("EXISTS_DEFAULT", "4")),
            field("c", "string", Map.of(DECLARED, "char(2)")),
            field("b", "binary"));
    table.commit(0, PROTOCOL, metadata, action("add", file));

    assertValues(0, "");
    assertValues(1, (Object) null);
    assertValues(2, "  ");
    assertValues(3, (Object) new byte[0]);
    try (LakeTable open = table.open()) {
      Snapshot snapshot = open.latest();
      List<Bounds> bounds = new ArrayList<>();
      open.slices(snapshot, snapshot.columns().subList(0, 2), (slice, its) -> bounds.addAll(its));
      assertThat(bounds).containsExactly(Bounds.exactly(""), Bounds.exactly(null));
    }
  }

  @ParameterizedTest
  @CsvSource({"1", "200"})
  void aCharIsPaddedByCodePointsAndNeverCut(int repeats) throws IOException {
    List<Consumer<Group>> rows = new ArrayList<>();
    List<@Nullable String> expected = new ArrayList<>();
    for (int i = 0; i < repeats; i++) {
      List.of("é😀", "abc", "longer ").forEach(text -> rows.add(row -> row.add("c", text)));
      rows.add(nulls -> {});
      Collections.addAll(expected, "é😀 ", "abc", "longer ", null);
    }
    create(
        table.file("f", "optional binary c (STRING);", rows),
        field("c", "string", Map.of(DECLARED, "char(3)")));

    assertValues(0, expected.toArray());
  }

  @Test
  void thePaddingOfAListCountsAsOneValue() throws IOException {
    Consumer<Group> twoStrings =
        row -> {
          Group list = row.addGroup("l");
          list.addGroup(0).append("element", "");
          list.addGroup(0).append("element", "");
        };
    String stored = "optional group l (LIST) { repeated group list { optional binary element; } }";
    create(
        table.file("f", stored, List.of(twoStrings)),
        field("l", list("string"), Map.of(DECLARED, "array<char(34000000)>")));

    assertThatThrownBy(() -> table.values(table.latest(), table.slices(), 0))
        .hasMessageContainingAll("\"l\"", "limit of 64 MiB");
  }

  @Test
  void paddingIsCountedAnewForEachRow() throws IOException {
    Consumer<Group> empty = row -> row.add("c", "");
    create(
        table.file("f", "optional binary c (STRING);", Collections.nCopies(65, empty)),
        field("c", "string", Map.of(DECLARED, "char(1048576)")));

    assertThat(table.values(table.latest(), table.slices(), 0)).hasSize(65);
  }

  @Test
  void aNestedCharIsPaddedOnlyIfItsColumnDeclaresIt() throws IOException {
    String stored =
        """
        optional group s { optional binary string; optional int32 n; optional binary c; }
        optional group l (LIST) { repeated group list { optional binary element; } }
        optional group m (MAP) { repeated group pair { required binary key; optional binary value; } }
        optional group u { optional binary c; }\
        """;
    Consumer<Group> filled =
        row -> {
          row.addGroup("s").append("string", "a").append("c", "b");
          row.addGroup("l").addGroup(0).append("element", "e");
          row.addGroup("m").addGroup(0).append("key", "k").append("value", "v");
          row.addGroup("u").append("c", "u");
        };
    create(
        table.file("f", stored, List.of(filled, nulls -> {})),
        field(
            "s",
            struct(field("string", "string"), field("n", "integer"), field("c", "string")),
            Map.of(DECLARED, "struct<string:varchar(9),n:int,c:char(3)>")),
        field("l", list("string"), Map.of(DECLARED, "array<char(2)>")),
        field("m", map("string"), Map.of(DECLARED, "map<char(2),char(3)>")),
        field("u", struct(field("c", "string", Map.of(DECLARED, "char(3)")))));

    assertValues(0, Arrays.asList("a", null, "b  "), null);
    assertValues(1, List.of("e "), null);
    assertValues(2, List.of(Map.entry("k ", "v  ")), null);
    assertValues(3, List.of("u"), null);
    assertThat(table.latest().columns().get(3).type().child(0).padded()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          long          | 42L                                 | 42
          long          | '42'                                | 42
          byte          | -1Y                                 | -1
          boolean       | true                                | true
          double        | 1.0E30D                             | 1.0E30
          double        | CAST('-Infinity' AS DOUBLE)         | -Infinity
          float         | CAST('1.1' AS FLOAT)                | 1.1
          double        | CAST('1.1' AS FLOAT)                | 1.100000023841858
          decimal(5,2)  | 1.5BD                               | 1.50
          date          | DATE '1500-01-01'                   | 1500-01-01
          date          | '2020-01-02'                        | 2020-01-02
          timestamp     | TIMESTAMP '2020-01-02 03:04:05.678' | 2020-01-02T03:04:05.678Z
          timestamp_ntz | TIMESTAMP_NTZ '2020-01-02 03:04:05' | 2020-01-02T03:04:05Z
          string        | 'it\\'s \\\\ \\% \\u0041 $1'        | it's \\ \\% A $1
          string        | 'a''b'                              | a'b
          string        | "a"                                 | a
          string        | 'NULL'                              | NULL
          string        | ''                                  | ~~
          string        | 42                                  | 42
          binary        | CAST(NULL AS BINARY)                | null
          """)
  void aFileThatLacksAColumnHasItsDefault(String type, String sql, String expected)
      throws IOException {
    create(table.file("f", 1), field("d", type, Map.of("EXISTS_DEFAULT", sql)));

    assertThat(table.values(0)).map(String::valueOf).containsExactly(expected);
    assertThat(table.valuesByLibrary(0)).isEqualTo(table.values(0));
  }

  @Test
  void aDefaultReplacesNoStoredNullAndNeedNotBeReadableThen() throws IOException {
    create(
        table.file("f", "optional int32 a; optional int32 b (UNKNOWN);", List.of(nulls -> {})),
        field("a", "integer", Map.of("EXISTS_DEFAULT", "rand()")),
        field("b", "integer", Map.of("EXISTS_DEFAULT", "7")),
        field("c", "integer", Map.of("CURRENT_DEFAULT", "7")));

    assertValues(0, (Object) null);
    assertValues(1, (Object) null);
    assertValues(2, (Object) null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {"timestamp | now()", "integer | 1 + 1", "string | 'a' 'b'", "binary | X'00'"})
  void aDefaultThatIsNeededAndIsNoLiteralIsRefused(String type, String sql) throws IOException {
    create(table.file("f", 1), field("d", type, Map.of("EXISTS_DEFAULT", sql)));

    assertThatThrownBy(() -> table.values(0))
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll("column \"d\"", sql);
  }

  @Test
  void aStructOutlivesItsStoredFields() throws IOException {
    String stored =
        """
        optional group s { optional group a (LIST) { repeated group list { optional int64 e; } } }
        optional group l (LIST) { repeated group list { optional group element { optional int32 a; } } }
        optional group m (MAP) {
          repeated group pair { required binary key; optional group value { optional binary a; } }
        }
        optional group o { optional int32 n; optional group i { optional int32 a; } }\
        """;
    Consumer<Group> filled =
        row -> {
          row.addGroup("s").addGroup("a").addGroup(0).append("e", 1L);
          Group list = row.addGroup("l");
          list.addGroup(0).addGroup("element");
          list.addGroup(0);
          row.addGroup("m").addGroup(0).append("key", "k").addGroup("value").append("a", "x");
          row.addGroup("o").append("n", 1).addGroup("i");
        };
    Object replaced = struct(field("b", "integer"));
    create(
        table.file("f", stored, List.of(filled, nulls -> {})),
        field("s", replaced),
        field("l", list(replaced)),
        field("m", map(replaced)),
        field("o", struct(field("n", "integer"), field("i", replaced))));
    List<Object> ofNull = singletonList(null);

    assertValues(0, ofNull, null);
    assertValues(1, Arrays.asList(ofNull, null), null);
    assertValues(2, List.of(Map.entry("k", ofNull)), null);
    assertValues(3, List.of(1, ofNull), null);
  }

  @Test
  void nanosecondsAreReadAsALong() throws IOException {
    create(
        table.file(
            "f", "optional int64 n (TIMESTAMP(NANOS,true));", List.of(row -> row.add("n", 123L))),
        field("n", "long"));

    assertValues(0, 123L);
  }

  private void create(Map<String, Object> file, Object... fields) throws IOException {
    table.commit(0, PROTOCOL, metadata(Map.of(), List.of(), fields), action("add", file));
  }

  private void assertValues(int column, @Nullable Object... expected) {
    assertThat(table.values(column)).containsExactly(expected);
    assertThat(table.valuesByLibrary(column)).containsExactly(expected);
  }
}
