package io.lakesync.executor.values;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;

import io.lakesync.core.mirror.columns.ComplexTypeOptions;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions.Formula;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Vector;
import io.lakesync.pinot.PinotJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.pinot.segment.local.function.FunctionEvaluatorFactory;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.MetricFieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A mirror's columns and ingestion config, with the rows that {@link PinotBatchConverter} makes.
 *
 * @param columns each Pinot column's type, such as {@code INT} or {@code STRING[]}, by its name
 * @param complexTypes the JSON of a {@code complexTypeConfig}, with single quotes, or "null"
 */
record TestMirror(
    List<Field> source,
    Map<String, String> columns,
    Map<String, String> transforms,
    String filter,
    String complexTypes) {

  Recipe recipe() {
    Map<String, Formula> formulas = new HashMap<>();
    transforms.forEach((name, text) -> formulas.put(name, formula(text)));
    return Recipe.of(
        new Snapshot("t", "0", "", source, ""),
        schema().getAllFieldSpecs().stream().map(TestMirror::column).toList(),
        Map.of(),
        TimeColumnAndPruning.NONE,
        new DeclaredIngestionFunctions(
            formulas,
            Optional.of(filter).filter(f -> !f.isEmpty()).map(TestMirror::formula),
            ComplexTypeOptions.of(
                PinotJson.parseObject(config().getIngestionConfig().toJsonString()))),
        RecordedFilter.ALL);
  }

  Schema schema() {
    Schema schema = new Schema();
    columns.forEach(
        (name, type) -> {
          FieldSpec.DataType scalar = FieldSpec.DataType.valueOf(type.replace("[]", ""));
          schema.addField(
              scalar == FieldSpec.DataType.BIG_DECIMAL
                  ? new MetricFieldSpec(name, scalar)
                  : new DimensionFieldSpec(name, scalar, !type.endsWith("[]")));
        });
    return schema;
  }

  TableConfig config() {
    Map<String, Object> ingestion = new HashMap<>();
    ingestion.put(
        "transformConfigs",
        transforms.entrySet().stream()
            .map(e -> Map.of("columnName", e.getKey(), "transformFunction", e.getValue()))
            .toList());
    if (!filter.isEmpty()) {
      ingestion.put("filterConfig", Map.of("filterFunction", filter));
    }
    ingestion.put(
        "complexTypeConfig", PinotJson.fromJson(complexTypes.replace('\'', '"'), Object.class));
    return new TableConfigBuilder(TableType.OFFLINE)
        .setTableName("t")
        .setIngestionConfig(PinotJson.fromJson(PinotJson.toJson(ingestion), IngestionConfig.class))
        .build();
  }

  PinotBatchConverter converter() {
    return new PinotBatchConverter(recipe(), schema());
  }

  /** The stored rows of one batch, each as its values by the names of their columns. */
  List<Map<String, @Nullable Object>> rows(int count, Function<Field, Vector> vectors) {
    return rows(converter(), count, vectors);
  }

  static List<Map<String, @Nullable Object>> rows(
      PinotBatchConverter converter, int count, Function<Field, Vector> vectors) {
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    converter.convert(
        new Batch(count, converter.sources().stream().map(vectors).toList()),
        converted -> {
          for (int row = 0; row < converted.batch().rows(); row++) {
            Map<String, @Nullable Object> values = new TreeMap<>();
            for (int i = 0; i < converter.converters().size(); i++) {
              StoredValueConverter column = converter.converters().get(i);
              Object value = converted.batch().columns().get(i).get(row, column.source().type());
              values.put(column.column().name(), column.apply(value));
            }
            rows.add(values);
          }
        });
    return rows;
  }

  private static PinotColumn column(FieldSpec field) {
    PinotType type = PinotType.valueOf(field.getDataType().name());
    return new PinotColumn(
        field.getName(), type, !field.isSingleValueField(), 0, "", "", TRIM_LENGTH, false);
  }

  private static Formula formula(String text) {
    return new Formula(text, FunctionEvaluatorFactory.getExpressionEvaluator(text).getArguments());
  }
}
