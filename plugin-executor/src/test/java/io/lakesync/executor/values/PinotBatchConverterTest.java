package io.lakesync.executor.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import io.lakesync.pinot.PinotJson;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.pinot.segment.local.recordtransformer.CompositeTransformer;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinotBatchConverterTest {
  private static final Map<Field, Object> SOURCE =
      Map.of(
          Field.of("n", Type.of(Kind.INT)), 7,
          Field.of("s", Type.of(Kind.STRING)), "12,30",
          Field.of("gap", Type.of(Kind.STRING)), Optional.empty(),
          Field.of("day", Type.of(Kind.DATE)), LocalDate.of(1969, 12, 31),
          Field.of("nest", Type.struct(List.of(Field.of("ns", Type.list(Type.of(Kind.LONG)))))),
              List.of(List.of(4L, 5L)));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          INT | divide(n, 2)
          LONG | times(n, 3)
          FLOAT | n
          STRING | plus(n, 1)
          BOOLEAN | startsWith(s, '12')
          TIMESTAMP | fromEpochDays(n)
          BYTES | toUtf8(s)
          JSON | jsonFormat(nest)
          INT[] | split(s, ',')
          LONG[] | jsonPathArray(nest, '$.ns')
          STRING[] | s
          STRING | reverse(gap)
          STRING | Groovy({s.reverse() + n}, s, n)
          STRING | Groovy({gap.reverse()}, gap)
          """)
  void aTransformGivesWhatPinotsOwnIngestionGives(String type, String function) {
    GenericRow stock = new GenericRow();
    stock.putValue("n", 7);
    stock.putValue("s", "12,30");
    stock.putValue("nest", Map.of("ns", new Object[] {4L, 5L}));
    TestMirror mirror = mirror("c", type, Map.of("c", function), "");
    CompositeTransformer.getDefaultTransformer(mirror.config(), mirror.schema()).transform(stock);

    assertThat(rows("c", type, Map.of("c", function), "").toArray())
        .isEqualTo(new Object[] {stock.isNullValue("c") ? null : stock.getValue("c")});
  }

  @Test
  void functionsGetTimesInMillisecondsAndStructFieldsByPath() {
    assertThat(rows("c", "LONG", Map.of("c", "toEpochDays(\"DAY\")"), "")).containsExactly(-1L);
    assertThat(rows("c", "LONG", Map.of("c", "jsonPathLong(nest.ns, '$[1]')"), ""))
        .containsExactly(5L);
  }

  @Test
  void aTransformReadsAnothersResultAndGivesWayToTheSourcesOwnValue() {
    Map<String, String> chain = Map.of("c", "plus(z, 1)", "z", "times(n, 2)");
    assertThat(rows("c", "INT", chain, "")).containsExactly(15);
    assertThat(rows("s", "STRING", Map.of("s", "n"), "")).containsExactly("12,30");
    assertThat(rows("gap", "STRING", Map.of("gap", "n"), "")).containsExactly("7");
    assertThatThrownBy(() -> rows("c", "INT", Map.of("c", "z", "z", "c"), ""))
        .hasMessageContaining("Break the cycle");
  }

  @Test
  void eachRowKeepsItsResultThoughTheFunctionReusesOneArray() {
    String reusing =
        "Groovy({if (!binding.hasVariable('kept')) kept = new Object[1]; kept[0] = n; kept}, n)";
    Vector numbers = new Vector.Boxed(new Object[] {1, 2});

    assertThat(
            mirror("c", "STRING", Map.of("c", "jsonFormat(z)", "z", reusing), "")
                .rows(2, f -> numbers))
        .containsExactly(Map.of("c", "[1]"), Map.of("c", "[2]"));
  }

  @Test
  void aResultIsNotCutAndEqualDecimalsAreOne() {
    assertThat(rows("c", "STRING", Map.of("c", "repeat(s, 200)"), ""))
        .containsExactly("12,30".repeat(200));
    assertThat(rows("c", "BIG_DECIMAL", Map.of("c", "times(n, 100)"), ""))
        .containsExactly(new BigDecimal("700"));
  }

  @Test
  void theFilterFunctionLeavesOutTheRowsForWhichItIsTrue() {
    assertThat(rows("c", "INT", Map.of("c", "plus(n, 1)"), "c = 8")).isEmpty();
    assertThat(rows("n", "INT", Map.of(), "startsWith(s, 'x')")).containsExactly(7);
    assertThat(rows("c", "INT", Map.of("c", "plus(z, 1)", "z", "times(n, 2)"), "c = 15")).isEmpty();
    assertThat(rows("c", "INT", Map.of("c", "plus(s, 1)"), "n = 7")).isEmpty();
    assertThat(rows("n", "INT", Map.of(), "startsWith(gap, 'x')")).containsExactly(7);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "plus(s, 1) | | \"c\"",
        "s | | conversion to INT",
        "n | plus(s, 1) > 0 | filterFunction"
      })
  void aFailureNamesTheFunctionAndQuotesNoValue(String transform, String filter, String words) {
    assertThatThrownBy(() -> rows("c", "INT", Map.of("c", transform), Objects.toString(filter, "")))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll(words, "NumberFormatException")
        .hasMessageNotContaining("12")
        .hasNoCause();
  }

  @Test
  void everyFunctionAndWhatItReadsIsPartOfTheRecipe() {
    List<Recipe> recipes =
        List.of(
            recipe("n", "INT", Map.of(), ""),
            recipe("n", "INT", Map.of(), "n = 1"),
            recipe("n", "INT", Map.of(), "n = 2"),
            recipe("c", "INT", Map.of("c", "plus(n, 1)"), ""),
            recipe("c", "INT", Map.of("c", "plus(n, 2)"), ""),
            recipe("c", "LONG", Map.of("c", "plus(n, 2)"), ""));
    assertThat(recipes).map(Recipe::hash).doesNotHaveDuplicates();
    assertThat(recipes)
        .allMatch(r -> PinotJson.fromJson(PinotJson.toJson(r), Recipe.class).equals(r));
    assertThatThrownBy(() -> recipe("c", "INT", Map.of("c", "plus(gone, 1)"), ""))
        .hasMessageContainingAll("\"c\" reads \"gone\"", "remove the function");
  }

  /** Entry 0 is of no row, and entry 1 of a row that the filter function drops. */
  @Test
  void aFunctionRunsOnceForEachDictionaryEntryThatARowHas() {
    Vector dictionary = new Vector.Boxed(new Object[] {"no number", "99999999999", "1", "2"});
    TestMirror mirror =
        new TestMirror(
            List.copyOf(SOURCE.keySet()),
            Map.of("c", "INT", "d", "STRING", "e", "DOUBLE"),
            Map.of("c", "s", "d", "reverse(s)", "e", "plus(s, 1)"),
            "e > 100",
            "null");
    PinotBatchConverter converter = mirror.converter();

    List<Map<String, Object>> first =
        TestMirror.rows(converter, 4, s -> new Vector.Coded(new int[] {2, 1, -1, 2}, dictionary));
    List<Map<String, Object>> second =
        TestMirror.rows(converter, 2, s -> new Vector.Coded(new int[] {3, 2}, dictionary));
    Vector another = new Vector.Boxed(new Object[] {"3", "4", "5"});

    assertThat(first)
        .hasToString("[{c=1, d=1, e=2.0}, {c=null, d=null, e=null}, {c=1, d=1, e=2.0}]");
    assertThat(second).hasToString("[{c=2, d=2, e=3.0}, {c=1, d=1, e=2.0}]");
    assertThat(second.get(1).get("d")).isSameAs(first.get(0).get("d"));
    assertThat(TestMirror.rows(converter, 1, s -> new Vector.Coded(new int[] {2}, another)))
        .hasToString("[{c=5, d=5, e=6.0}]");
  }

  @Test
  void aColumnThatNoFunctionFillsPassesAsTheSourcesVector() {
    Vector numbers = new Vector.Longs(new long[] {7}, new BitSet());
    List<ConvertedBatch> batches = new ArrayList<>();

    mirror("n", "INT", Map.of(), "n = 8")
        .converter()
        .convert(new Batch(1, List.of(numbers)), batches::add);

    assertThat(batches).hasSize(1);
    assertThat(batches.get(0).batch().columns().get(0)).isSameAs(numbers);
  }

  private static List<Object> rows(
      String column, String type, Map<String, String> transforms, String filter) {
    return mirror(column, type, transforms, filter)
        .rows(
            1,
            f ->
                new Vector.Boxed(
                    new Object[] {SOURCE.get(f) instanceof Optional ? null : SOURCE.get(f)}))
        .stream()
        .map(row -> row.get(column))
        .toList();
  }

  private static Recipe recipe(
      String column, String type, Map<String, String> transforms, String filter) {
    return mirror(column, type, transforms, filter).recipe();
  }

  private static TestMirror mirror(
      String column, String type, Map<String, String> transforms, String filter) {
    return new TestMirror(
        List.copyOf(SOURCE.keySet()), Map.of(column, type), transforms, filter, "null");
  }
}
