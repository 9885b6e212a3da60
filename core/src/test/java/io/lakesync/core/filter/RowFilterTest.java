package io.lakesync.core.filter;

import static io.lakesync.core.filter.MemoryTable.field;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.ResolvedIngestionFunctions;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests what does not depend on Spark. {@code FilterIT} compares filters' results with Spark's. */
class RowFilterTest {
  private static final LocalDate TODAY = LocalDate.of(2024, 3, 31);

  private final MemoryTable table =
      new MemoryTable(
              field("id", Kind.INT),
              field("the name", Kind.STRING),
              field("date", Kind.DATE),
              field("timestamp", Kind.TIMESTAMP),
              field("value", Kind.DOUBLE),
              Field.of("blob", Type.unsupported("tensor")))
          .add(
              new Batch(
                  3,
                  List.of(
                      boxed(1, 2, 3),
                      boxed("O'Brien", "a\\b", null),
                      boxed(TODAY, LocalDate.of(2024, 2, 29), LocalDate.of(2023, 3, 31)),
                      boxed(Instant.parse("2024-03-30T23:59:59.999999Z"), null, null),
                      boxed(1.0, 2.0, 3.0),
                      boxed(null, null, null))),
              Collections.nCopies(6, Bounds.UNKNOWN));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          "the name" = 'O''Brien'                                   | [1]
          `THE NAME` = 'a\\\\b' OR `id` = 3                         | [2, 3]
          date = current_date                                       | [1]
          date = CURRENT_DATE() - INTERVAL 1 MONTH                  | [2]
          date = add_months(current_date, -1)                       | [2]
          date = current_date - interval '1' year                   | [3]
          date >= current_date - INTERVAL 31 DAYS                   | [1, 2]
          date >= date_sub(current_date, 30)                        | [1]
          date = date_add(current_date - 32, 1)                     | [2]
          timestamp < current_date AND timestamp > '2024-03-30' | [1]
          `timestamp` = '2024-03-31T01:59:59.999999+02:00'          | [1]
          `the name` <> 'date' /* it's */ AND NOT DATE IS NULL      | [1, 2]
          value = id AND value > 1                                  | [2, 3]
          """)
  void namesQuotesAndTheCurrentDateMeanWhatTheySay(String sql, String ids) {
    RowFilter.validate(sql);
    assertThat(ids(table, sql)).hasToString(ids);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          id >                                   | no SQL predicate
          id = 1; DROP TABLE t                   | no SQL predicate
          lower(`the name`) = 'a'                | uses LOWER
          id % 2 = 0                             | uses %
          id + 1 = 2                             | the name "id" where only a constant
          date(`timestamp`) = '2024-01-01'       | the name "timestamp" where only a constant
          id IN (SELECT 1)                       | uses SELECT
          id IN (1, value)                       | the name "value"
          (id, value) = (1, 2)                   | uses ROW
          id BETWEEN SYMMETRIC 2 AND 1           | SYMMETRIC
          `the name` RLIKE 'a'                   | RLIKE
          `the name` = X'00'                     | X'00'
          `the name` = 'a\\nb'                   | the escape \\n
          `the name` LIKE 'a!b' ESCAPE '!'       | ! escapes no wildcard
          CASE WHEN id = 1 THEN TRUE END         | uses CASE
          CAST(1 AS BIGINT) = id                 | uses BIGINT
          `timestamp` > current_timestamp        | Use current_date
          `timestamp` > now()                    | Use current_date
          date > current_date - INTERVAL 1 HOUR  | uses INTERVAL HOUR
          date = to_date('2024-02-30')           | '2024-02-30' where it needs a date
          date > current_date - INTERVAL 2000000000 YEARS | uses -
          region = "north"                       | "north", which could be text or a column
          """)
  void whatIsNotSupportedIsRefusedByNameWithoutTheSource(String sql, String words) {
    assertThatThrownBy(() -> RowFilter.validate(sql))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("lakesync.filter ")
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          colour = 'red'                 | reads "colour", but the source has no such column
          id.x = 1                       | reads "id.x"
          blob IS NULL                   | the type tensor
          id = '1'                       | the column "id" of type int with a string
          `the name` = 1                 | of type string with a long
          id                             | with a boolean
          id LIKE '1%'                   | uses LIKE
          date = 'yesterday'             | 'yesterday' where it needs a date
          `timestamp` IN ('2024-01-01')  | of type timestamp with a string
          date IN ('2024-1-1')           | of type date with a string
          """)
  void whatDoesNotSuitTheSourceIsRefusedByName(String sql, String words) {
    RowFilter.validate(sql);
    assertThatThrownBy(() -> table.filtered(sql, TODAY))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(words);
  }

  /** This text is hashed into slice ids. The expected values are those of the first release. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          date >= current_date - 1    | Passes[column=date, domain=TIME, check=Compared[relation=AT_LEAST, constant=2024-03-30T00:00:00Z]]
          id IN (1, 2)                | Passes[column=id, domain=WHOLE, check=OneOf[MIyUtnZL7MXdm_nnC9Ks-w]]
          `the name` LIKE 'a%'        | Passes[column=the name, domain=AS_IS, check=Like[pattern=(?>\\Qa\\E)(?>.*?\\z), prefix=a]]
          id < `value`                | Related[left=id, relation=LESS, right=value, domain=DOUBLE]
          id IS NULL AND `value` <= 1 | And[left=Not[condition=Passes[column=id, domain=AS_IS, check=Present[]]], right=Passes[column=value, domain=DOUBLE, check=Compared[relation=AT_MOST, constant=1.0]]]
          """)
  void aConditionKeepsTheTextThatStoredSliceIdsWereMadeFrom(String sql, String text) {
    assertThat(new RowFilter(sql, table.latest().columns(), TODAY).condition()).hasToString(text);
  }

  @Test
  void aFilterWorksUpToItsLimitsAndIsRefusedPastThem() {
    String list = IntStream.range(3, 12_000).mapToObj(i -> ", " + i).collect(joining());
    assertThat(ids(table, "id IN (0" + list + ") AND date <= current_date")).containsExactly(3);
    assertThat(ids(table, "id = 7 OR ".repeat(199) + "date = current_date")).containsExactly(1);
    assertThat(ids(table, "date = current_date" + " - 0".repeat(190))).containsExactly(1);
    String nested = "id > 0 AND (id = 7 OR (".repeat(99) + "date = current_date" + "))".repeat(99);
    assertThat(ids(table, nested)).containsExactly(1);
    Map.of(
            "id IN (0" + list + list + ")", "the limit is 100000",
            "id = 7 OR ".repeat(200) + "id = 1", "more than 200 operators",
            "(".repeat(40_000) + "id = 1" + ")".repeat(40_000), "more than 200 operators",
            "name LIKE '" + "_".repeat(1001) + "'", "limit of 1000 characters")
        .forEach(
            (sql, words) ->
                assertThatThrownBy(() -> RowFilter.validate(sql))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining(words));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %a%a%a%a%a%a%a%a%a%a%b | []
          %a%a%a%a%a%a%a%a%a%a%  | [1]
          %ab                    | [2]
          a%b%a_                 | [2]
          ab%bab                 | []
          %%_                    | [1, 2, 3, 4]
          a%b_                   | [3]
          _                      | [4]
          %__                    | [1, 2, 3]
          ab                     | []
          """)
  void likeFindsEveryMatchWithoutTryingEveryPlace(String pattern, String ids) {
    MemoryTable texts =
        new MemoryTable(field("id", Kind.INT), field("s", Kind.STRING))
            .add(
                new Batch(
                    4, List.of(boxed(1, 2, 3, 4), boxed("a".repeat(5000), "abab", "ab\n", "😀"))),
                Collections.nCopies(2, Bounds.UNKNOWN));
    assertThat(ids(texts, "s LIKE '" + pattern + "'")).hasToString(ids);
  }

  @Test
  void vectorsKeepTheirFormAndABatchThatIsKeptWholeIsNotCopied() {
    Vector dictionary = boxed("x", "y");
    BitSet last = BitSet.valueOf(new long[] {0b100});
    List<Vector> vectors =
        List.of(
            new Vector.Longs(new long[] {1, 2, 3, 9}, new BitSet()),
            new Vector.Coded(new int[] {1, 0, -1, 7}, dictionary),
            new Vector.Doubles(new double[] {0.5, 1.5, 0}, last),
            new Vector.Bytes("-abbccc".getBytes(UTF_8), new int[] {1, 2, 4, 7}, new BitSet()));
    MemoryTable typed =
        new MemoryTable(
                field("n", Kind.LONG),
                field("c", Kind.STRING),
                field("d", Kind.DOUBLE),
                field("s", Kind.STRING))
            .add(new Batch(3, vectors), Collections.nCopies(4, Bounds.UNKNOWN));
    List<Field> columns = typed.latest().columns();
    Slice slice = MemoryTable.slices(typed).get(0);
    List<Batch> batches = new ArrayList<>();
    for (String sql : List.of("n < 4", "n > 3", "c = 'y' OR c IS NULL")) {
      typed.filtered(sql, TODAY).readByLibrary(typed.latest(), slice, columns, batches::add);
    }
    assertThat(batches).map(Batch::rows).containsExactly(3, 2);
    assertThat(batches.get(0).columns()).zipSatisfy(vectors, (a, b) -> assertThat(a).isSameAs(b));
    List<Vector> kept = batches.get(1).columns();
    assertThat(kept).zipSatisfy(vectors, (a, b) -> assertThat(a).hasSameClassAs(b));
    assertThat(((Vector.Coded) kept.get(1)).dictionary()).isSameAs(dictionary);
    assertThat(
            IntStream.range(0, 8)
                .mapToObj(i -> kept.get(i % 4).get(i / 4, columns.get(i % 4).type())))
        .containsExactly(1L, "y", 0.5, "a", 3L, null, null, "ccc");
  }

  @Test
  void theRecipeChangesWithTheFilterAndItsColumnsButNotWithTheDay() {
    Field day = field("day", Kind.DATE);
    String sql = "day > current_date - 1";
    assertThat(hash(sql, TODAY, day))
        .isEqualTo(hash(sql, TODAY.plusDays(1), field("unused", Kind.INT), day))
        .isNotEqualTo(hash(sql + "0", TODAY, day))
        .isNotEqualTo(hash(sql, TODAY, field("day", Kind.TIMESTAMP)))
        .isNotEqualTo(hash(sql, TODAY, new Field("day", "added again", day.type(), false)));
  }

  private static List<Object> ids(MemoryTable source, String sql) {
    LakeTable filtered = source.filtered(sql, TODAY);
    return MemoryTable.firstColumn(filtered, MemoryTable.slices(filtered));
  }

  private static String hash(String sql, LocalDate today, Field... columns) {
    RecordedFilter selection = new RowFilter(sql, List.of(columns), today).selection();
    return new Recipe(
            "t", List.of(), TimeColumnAndPruning.NONE, ResolvedIngestionFunctions.NONE, selection)
        .hash();
  }

  private static Vector boxed(Object... values) {
    return new Vector.Boxed(values);
  }
}
