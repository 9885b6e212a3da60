package io.lakesync.executor.values;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions.Formula;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.table.SegmentBuilderChoice;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.pinot.segment.local.function.FunctionEvaluatorFactory;
import org.apache.pinot.segment.local.recordtransformer.CompositeTransformer;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.MetricFieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinotRowConverterTest {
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
    String ingestion =
        PinotJson.toJson(
            Map.of(
                "transformConfigs",
                List.of(Map.of("columnName", "c", "transformFunction", function))));
    TableConfig config =
        new TableConfigBuilder(TableType.OFFLINE)
            .setTableName("t")
            .setIngestionConfig(PinotJson.fromJson(ingestion, IngestionConfig.class))
            .build();
    CompositeTransformer.getDefaultTransformer(config, schema("c", type)).transform(stock);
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
        .filteredOn(r -> SegmentBuilderChoice.of(r).columnar())
        .containsExactly(recipes.get(0));
    assertThat(recipes)
        .allMatch(r -> PinotJson.fromJson(PinotJson.toJson(r), Recipe.class).equals(r));
    assertThatThrownBy(() -> recipe("c", "INT", Map.of("c", "plus(gone, 1)"), ""))
        .hasMessageContainingAll("\"c\" reads \"gone\"", "remove the function");
  }

  private static List<Object> rows(
      String column, String type, Map<String, String> transforms, String filter) {
    PinotRowConverter stored =
        new PinotRowConverter(recipe(column, type, transforms, filter), schema(column, type));
    List<Vector> vectors =
        stored.sources().stream()
            .map(SOURCE::get)
            .<Vector>map(v -> new Vector.Boxed(new Object[] {v instanceof Optional ? null : v}))
            .toList();
    List<Object> values = new ArrayList<>();
    stored.convert(new Batch(1, vectors), row -> values.add(row[0]));
    return values;
  }

  private static Recipe recipe(
      String column, String type, Map<String, String> transforms, String filter) {
    Map<String, Formula> formulas = new HashMap<>();
    transforms.forEach((name, text) -> formulas.put(name, formula(text)));
    PinotType scalar = PinotType.valueOf(type.replace("[]", ""));
    return Recipe.of(
        new Snapshot("t", "0", "", List.copyOf(SOURCE.keySet()), ""),
        List.of(
            new PinotColumn(column, scalar, type.endsWith("[]"), 0, "", "", TRIM_LENGTH, false)),
        Map.of(),
        TimeColumnAndPruning.NONE,
        new DeclaredIngestionFunctions(
            formulas,
            Optional.of(filter).filter(f -> !f.isEmpty()).map(PinotRowConverterTest::formula)),
        RecordedFilter.ALL);
  }

  private static Formula formula(String text) {
    return new Formula(text, FunctionEvaluatorFactory.getExpressionEvaluator(text).getArguments());
  }

  private static Schema schema(String column, String type) {
    FieldSpec.DataType scalar = FieldSpec.DataType.valueOf(type.replace("[]", ""));
    Schema schema = new Schema();
    schema.addField(
        scalar == FieldSpec.DataType.BIG_DECIMAL
            ? new MetricFieldSpec(column, scalar)
            : new DimensionFieldSpec(column, scalar, !type.endsWith("[]")));
    return schema;
  }
}
