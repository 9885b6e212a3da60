package io.lakesync.testing.current;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.executor.values.PinotBatchConverter;
import io.lakesync.generator.table.IngestionFunctionsReader;
import io.lakesync.generator.table.SchemaColumnReader;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Vector;
import io.lakesync.pinot.PinotJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A {@code complexTypeConfig} against the current Pinot's own ingestion, which keeps whole structs
 * and unnested lists, and renames prefixes after unnesting. Pinot 0.11 does neither.
 */
class ComplexTypesTest {
  private static final Type TEXT = Type.of(Type.Kind.STRING);
  private static final Type ITEM =
      Type.struct(List.of(Field.of("sku", TEXT), Field.of("tags", Type.list(TEXT))));
  private static final Map<Field, Object> ROW =
      Map.of(
          Field.of("items", Type.list(ITEM)),
          List.of(List.of("a", List.of("x", "y")), List.of("b", List.of())),
          Field.of("home", Type.struct(List.of(Field.of("city", TEXT)))),
          List.of("Oslo"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {}                                          | jsonFormat(home)
          {}                                          | length(items)
          {'fieldsToUnnest': ['items']}               | concat(items.sku, home.city, items.sku)
          {'fieldsToUnnest': ['items']}               | jsonFormat(items)
          {'fieldsToUnnest': ['items', 'items.tags']} | concat(items.sku, home.city, items.sku)
          {'fieldsToUnnest': ['items'], 'collectionNotUnnestedToJson': 'ALL'} | reverse(items.tags)
          {'fieldsToUnnest': ['items'], 'prefixesToRename': {'items.': ''}}   | upper(sku)
          {'fieldsToUnnest': ['items'], 'prefixesToRename': {'items.s': 'x', 'items.': ''}} | upper(xku)
          """)
  void aTransformSeesWhatItSeesInPinot(String config, String function) {
    Table table =
        Table.of("'dataType': 'STRING', 'transformFunction': '%s'".formatted(function))
            .withConfig("'ingestionConfig': {'complexTypeConfig': %s}".formatted(config));
    GenericRow record = new GenericRow();
    record.putValue("items", new Object[] {item("a", "x", "y"), item("b")});
    record.putValue("home", new HashMap<>(Map.of("city", "Oslo")));

    List<GenericRow> expected =
        new TransformPipeline(table.config(), table.schema())
            .processRow(record)
            .getTransformedRows();

    assertThat(expected).isNotEmpty().noneMatch(row -> row.isNullValue("c"));
    assertThat(values(table)).isEqualTo(expected.stream().map(row -> row.getValue("c")).toList());
  }

  private static Map<String, Object> item(String sku, Object... tags) {
    return new TreeMap<>(Map.of("sku", sku, "tags", tags));
  }

  private static List<@Nullable Object> values(Table table) {
    Recipe recipe =
        Recipe.of(
            new Snapshot("t", "0", "", List.copyOf(ROW.keySet()), ""),
            SchemaColumnReader.of(table.schema()),
            Map.of(),
            TimeColumnAndPruning.NONE,
            IngestionFunctionsReader.of(
                PinotJson.parseObject(table.config().toJsonString()).child("ingestionConfig"),
                table.schema()),
            RecordedFilter.ALL);
    PinotBatchConverter converter = new PinotBatchConverter(recipe, table.schema());
    StoredValueConverter column = converter.converters().get(0);
    List<Vector> vectors =
        converter.sources().stream()
            .<Vector>map(field -> new Vector.Boxed(new Object[] {ROW.get(field)}))
            .toList();
    List<@Nullable Object> values = new ArrayList<>();
    converter.convert(
        new Batch(1, vectors),
        converted -> {
          Vector vector = converted.batch().columns().get(0);
          for (int row = 0; row < converted.batch().rows(); row++) {
            values.add(column.apply(vector.get(row, column.source().type())));
          }
        });
    return values;
  }
}
