package io.lakesync.cli.apply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonDifferenceTest {
  private static final String ENTRY =
      "'task': {'taskTypeConfigsMap': {'DeltaTableIngestionTask': {%s}}}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'tableIndexConfig': {'sortedColumn': ['a'], 'rangeIndexColumns': ['a']} | [REBUILD]",
        "'tableIndexConfig': {'jsonIndexConfigs': {'a': {}}} | [RELOAD]",
        "'fieldConfigList': [{'name': 'a', 'encodingType': 'RAW'}] | [RELOAD, ENCODING]",
        "'routing': {'segmentPrunerTypes': ['Time']} | [REBUILD]",
        "'routing': {'segmentPrunerTypes': ['partition']} | []",
        "'segmentsConfig': {'replication': '2'} | [REBALANCE]"
      })
  void aChangeHasItsEffects(String config, String effects) throws IOException {
    List<JsonDifference> differences = JsonDifference.between(table("", ""), table("", config));

    assertThat(differences).isNotEmpty();
    assertThat(ChangeEffect.of(differences)).hasToString(effects);
  }

  @Test
  void secretsOfEveryKindAreHidden() throws IOException {
    String config =
        "'maps': [{'input.fs.prop.secretKey': 'hunter2', 'uri':"
            + " 'https://me:hunter2@host/?sig=hunter2'}], "
            + ENTRY.formatted("'delta.ingestion.table.s3.secretKey': 'hunter2'");

    assertThat(JsonDifference.between(table("", config), table("", "")))
        .extracting(JsonDifference::line)
        .hasSize(3)
        .noneMatch(line -> line.contains("hunter2"));
  }

  @Test
  void whatAMirrorHasFollowedIsNoDifferenceUnlessItIsExcluded() throws IOException {
    String follows = "'lakesync.followSchema': 'TRUE', 'lakesync.excludeColumns': 'Card'";
    SchemaAndTableConfig files =
        table("{'name': 'id', 'dataType': 'INT'}", ENTRY.formatted(follows));
    SchemaAndTableConfig stored =
        table(
            "{'name': 'card', 'dataType': 'STRING'}, {'name': 'unit_price', 'dataType': 'DOUBLE'},"
                + " {'name': 'id', 'dataType': 'LONG'}",
            "'tableIndexConfig': {'noDictionaryColumns': ['unit_price']}, "
                + ENTRY.formatted(follows + ", 'lakesync.column.unit_price': 'unit price'"));

    assertThat(AutomaticSchemaEdits.keepFollowedColumns(files, stored))
        .containsExactly("unit_price", "id");
    assertThat(JsonDifference.between(stored, files))
        .extracting(JsonDifference::line)
        .containsExactly("- column card: STRING");
  }

  @Test
  void aColumnThatIsRemovedWithItsTransformIsNotKept() throws IOException {
    String follows = ENTRY.formatted("'lakesync.followSchema': 'true'");
    SchemaAndTableConfig stored =
        table(
            "{'name': 'next', 'dataType': 'INT'}, {'name': 'extra', 'dataType': 'INT'}",
            "'ingestionConfig': {'transformConfigs': [{'columnName': 'next'}]}, " + follows);

    assertThat(AutomaticSchemaEdits.keepFollowedColumns(table("", follows), stored))
        .containsExactly("extra");
  }

  @ParameterizedTest
  @CsvSource({"${FOLLOW}, card, followSchema", "true, ${PRIVATE:card}, excludeColumns"})
  void aVariableIsRefusedOnlyIfItDecidesWhetherAColumnStays(
      String follows, String excluded, String key) throws IOException {
    String entry =
        ENTRY.formatted(
            "'lakesync.followSchema': '%s', 'lakesync.excludeColumns': '%s'"
                .formatted(follows, excluded));
    String column = "{'name': 'extra', 'dataType': 'INT'}";
    SchemaAndTableConfig stored = table(column, entry);

    assertThatThrownBy(() -> AutomaticSchemaEdits.keepFollowedColumns(table("", entry), stored))
        .hasMessageContainingAll("lakesync." + key + " is a variable", "extra");
    assertThat(AutomaticSchemaEdits.keepFollowedColumns(table(column, entry), stored)).isEmpty();
  }

  private static SchemaAndTableConfig table(String columns, String config) throws IOException {
    return new SchemaAndTableConfig(
        object("'dimensionFieldSpecs': [" + columns + "]"), object(config));
  }

  private static ObjectNode object(String members) throws IOException {
    return new ObjectMapper().readValue("{" + members.replace('\'', '"') + "}", ObjectNode.class);
  }
}
