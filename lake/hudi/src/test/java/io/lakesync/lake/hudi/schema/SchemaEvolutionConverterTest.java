package io.lakesync.lake.hudi.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.ReadRefusedException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaEvolutionConverterTest {
  private static final String STRUCT =
      """
      {"type": "record", "name": "nest", "fields": [{"name": "%s", "type": ["null", "int"]}]}
      """;
  private static final Map<String, String> TYPES =
      Map.of(
          "millis", "{\"type\": \"long\", \"logicalType\": \"timestamp-millis\"}",
          "micros", "{\"type\": \"long\", \"logicalType\": \"timestamp-micros\"}",
          "local", "{\"type\": \"long\", \"logicalType\": \"local-timestamp-millis\"}",
          "old struct", STRUCT.formatted("x"),
          "new struct", STRUCT.formatted("y"),
          "date", "{\"type\": \"int\", \"logicalType\": \"date\"}",
          "decimal",
              "{\"type\": \"bytes\", \"logicalType\": \"decimal\", \"precision\": 4, \"scale\":"
                  + " 2}");

  @ParameterizedTest
  @CsvSource({
    "int, 7, long, 7",
    "long, 16777217, float, 1.6777216E7",
    "float, 1.1, double, 1.1",
    "double, 1.005, decimal, 1.01",
    "decimal, -0.50, string, -0.50",
    "string, 2024-02-29, date, 2024-02-29",
    "long, 1500, local, 1970-01-01T00:00:01.500Z",
    "millis, 2024-01-01 00:00:00.001, micros, 2024-01-01T00:00:00.001Z",
    "micros, 1970-01-01 00:00:00.001500, millis, 1970-01-01T00:00:01.500Z"
  })
  void aValueFollowsItsColumnsType(String from, String value, String to, String expected) {
    assertThat(evolved(from, value, to)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource({"long, 1, int", "double, 1, float", "int, 100, decimal", "string, soon, date"})
  void aValueThatItsNewTypeCannotHoldIsRefused(String from, String value, String to) {
    assertThatThrownBy(() -> evolved(from, value, to))
        .isInstanceOf(ReadRefusedException.class)
        .hasMessageContainingAll("column \"c\" as " + from, "now has it as " + to);
  }

  @Test
  void aStructWhoseStoredFieldsWereAllDroppedIsStillAStruct() {
    HudiSchemaWithNameHistory table = schema("new struct");
    SchemaEvolutionConverter.ValueConversion step =
        new SchemaEvolutionConverter(table, "1")
            .conversion(schema("old struct").columns().get(0), table.columns().get(0));
    assertThat(step.applyOrNull(List.of(7))).isEqualTo(Collections.singletonList(null));
    assertThat(step.applyOrNull(null)).isNull();
  }

  @Test
  void onlyTheUnreadablePartOfAColumnIsUnsupported() {
    String schema =
        """
        {"type": "record", "name": "node", "fields": [
          {"name": "id", "type": ["null", "long"]},
          {"name": "either", "type": {"type": "array", "items": ["int", "string"]}},
          {"name": "next", "type": ["null", "node"]}]}
        """;
    assertThat(AvroTypeConverter.columns(new Schema.Parser().parse(schema), path -> -1))
        .map(AvroColumn::type)
        .containsExactly(
            Type.of(Type.Kind.LONG),
            Type.list(Type.unsupported("union")),
            Type.unsupported("recursive record"));
  }

  private static Object evolved(String from, String value, String to) {
    AvroColumn stored = schema(from).columns().get(0);
    HudiSchemaWithNameHistory table = schema(to);
    return new SchemaEvolutionConverter(table, "1")
        .conversion(stored, table.columns().get(0))
        .apply(SchemaEvolutionCasts.parse(value, stored.type()));
  }

  private static HudiSchemaWithNameHistory schema(String type) {
    String avro =
        "{\"type\": \"record\", \"name\": \"row\", \"fields\": [{\"name\": \"c\", \"type\": %s}]}"
            .formatted(TYPES.getOrDefault(type, "\"" + type + "\""));
    return new HudiSchemaWithNameHistory(new HudiSchemaWithNameHistory.Serialized(avro, "", ""));
  }
}
