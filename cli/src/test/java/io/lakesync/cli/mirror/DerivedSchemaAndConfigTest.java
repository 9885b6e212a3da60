package io.lakesync.cli.mirror;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DerivedSchemaAndConfigTest {
  private static final String ENTRY = "/task/taskTypeConfigsMap/DeltaTableIngestionTask";
  private static final Field ID = field("id", Kind.LONG);

  private static Field field(String name, Kind kind) {
    return Field.of(name, Type.of(kind));
  }

  private static DetectedSourceTable source(List<String> settings, Field... fields) {
    CommandLineSettings entry = CommandLineSettings.of("s3a://sales/orders", settings);
    return new DetectedSourceTable(
        entry, entry.parse(TaskType.DELTA), new Snapshot("table", "0", "", List.of(fields), ""));
  }

  private static DerivedSchemaAndConfig define(List<String> settings, Field... fields) {
    return new DerivedSchemaAndConfig(
        new PinotTableName("orders"), source(settings, fields), Optional.empty());
  }

  private static DerivedSchemaAndConfig define(Field... fields) {
    return define(List.of(), fields);
  }

  private static JsonNode json(String text) throws IOException {
    return new ObjectMapper().readTree(text);
  }

  @Test
  void declaresTheDocumentedTypes() throws IOException {
    DerivedSchemaAndConfig definition =
        define(
            field("small", Kind.SHORT),
            field("note", Kind.STRING),
            field("day", Kind.DATE),
            Field.of("tags", Type.list(Type.of(Kind.INT))),
            Field.of("amount", Type.decimal(18, 2)));

    assertThat(definition.schema())
        .isEqualTo(
            json(
                """
                {"schemaName": "orders", "enableColumnBasedNullHandling": true,
                 "dimensionFieldSpecs": [
                   {"name": "small", "dataType": "INT", "defaultNullValue": 0},
                   {"name": "note", "dataType": "STRING", "maxLength": 2147483647},
                   {"name": "day", "dataType": "TIMESTAMP"},
                   {"name": "tags", "dataType": "JSON", "maxLength": 2147483647}],
                 "metricFieldSpecs": [
                   {"name": "amount", "dataType": "BIG_DECIMAL", "defaultNullValue": 0}]}
                """));
    assertThat(definition.notices()).isEmpty();
  }

  @Test
  void makesARefreshTableThatSyncsEveryMinuteWithNoTimeColumn() {
    JsonNode config = define(field("day", Kind.DATE)).tableConfig();

    assertThat(config.findValuesAsText("segmentIngestionType")).containsExactly("REFRESH");
    assertThat(config.findValuesAsText("nullHandlingEnabled")).containsExactly("true");
    assertThat(config.findValuesAsText("timeColumnName")).isEmpty();
    assertThat(config.at(ENTRY + "/schedule").asText()).isEqualTo("0 * * * * ?");
  }

  @Test
  void setsTheTimeColumnThatIsAskedFor() {
    DetectedSourceTable source = source(List.of(), ID, field("Paid At", Kind.TIMESTAMP));
    DerivedSchemaAndConfig definition =
        new DerivedSchemaAndConfig(new PinotTableName("t"), source, Optional.of("paid at"));

    assertThat(definition.tableConfig().findValuesAsText("timeColumnName"))
        .containsExactly("Paid_At");
    assertThat(definition.schema().at("/dateTimeFieldSpecs/0/name").asText()).isEqualTo("Paid_At");
    assertThatThrownBy(
            () -> new DerivedSchemaAndConfig(new PinotTableName("t"), source, Optional.of("id")))
        .hasMessageContainingAll("\"id\"", "[Paid_At]");
  }

  @Test
  void leavesOutBookkeepingSilentlyAndUnreadableColumnsWithANotice() {
    DerivedSchemaAndConfig definition =
        define(
            new Field("_hoodie_key", "k", Type.of(Kind.STRING), true),
            ID,
            Field.of("doc", Type.list(Type.unsupported("variant"))));

    assertThat(definition.schema().findValuesAsText("name")).containsExactly("id");
    assertThat(definition.notices()).singleElement().asString().contains("\"doc\"", "variant");
  }

  @Test
  void refusesASourceWithNothingToMirror() {
    assertThatThrownBy(() -> define(Field.of("doc", Type.unsupported("variant"))))
        .hasMessageContainingAll("no column", "variant");
  }

  @Test
  void cleansNamesWithoutTakingAnotherColumnsName() throws IOException {
    DerivedSchemaAndConfig definition =
        define(
            field("unit price", Kind.INT),
            field("unit_price", Kind.INT),
            field("$docId", Kind.INT),
            ID,
            field("ID", Kind.INT));

    assertThat(definition.schema().findValuesAsText("name"))
        .containsExactly("unit_price_2", "unit_price", "docId", "id", "ID_2");
    assertThat(definition.tableConfig().at(ENTRY))
        .isEqualTo(
            json(
                """
                {"delta.ingestion.table.uri": "s3a://sales/orders", "schedule": "0 * * * * ?",
                 "lakesync.column.unit_price_2": "unit price",
                 "lakesync.column.docId": "$docId",
                 "lakesync.column.ID_2": "ID"}
                """));
  }

  @Test
  void aColumnSettingRenamesAColumnOrAddsAStructField() {
    DerivedSchemaAndConfig definition =
        define(
            List.of("lakesync.column.key=id", "lakesync.column.city=address.city"),
            ID,
            Field.of("address", Type.struct(List.of(field("city", Kind.STRING)))));

    assertThat(definition.schema().findValuesAsText("name"))
        .containsExactly("city", "key", "address");
    assertThat(definition.schema().findValuesAsText("dataType"))
        .containsExactly("STRING", "LONG", "JSON");
  }

  @Test
  void saysHowToSupplyTheKeysThatItLeftOut() {
    DerivedSchemaAndConfig definition =
        define(List.of("s3.accessKey=AKIA1", "s3.secretKey=hunter2"), ID);

    assertThat(definition.notices()).singleElement().asString().contains("s3.secretKeyFile");
    assertThat(definition.notices() + " " + definition.tableConfig())
        .doesNotContain("AKIA1", "hunter2");
  }

  @Test
  void writesBothFilesOrNeither(@TempDir Path dir) throws IOException {
    DerivedSchemaAndConfig definition = define(ID);
    Path mine = Files.writeString(dir.resolve("orders.table.json"), "mine");

    assertThatThrownBy(() -> definition.writeTo(dir)).hasMessageContaining("already exists");
    assertThat(mine).hasContent("mine");
    assertThat(dir.resolve("orders.schema.json")).doesNotExist();

    List<Path> files = definition.writeTo(dir.resolve("new"));
    assertThat(json(Files.readString(files.get(0)))).isEqualTo(definition.schema());
    assertThat(json(Files.readString(files.get(1)))).isEqualTo(definition.tableConfig());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a b", "../up", "db.t.c", "t_REALTIME"})
  void refusesANameThatNoOfflineTableCanHave(String name) {
    assertThatThrownBy(() -> new PinotTableName(name)).hasMessageContaining("cannot name");
  }

  @ParameterizedTest
  @CsvSource({"s3://sales/orders/, orders", "/data/(my) orders, my_orders", "/data/注文, mirror"})
  void namesATableAfterItsFolder(String uri, String name) {
    assertThat(PinotTableName.after(uri).text()).isEqualTo(name);
  }
}
