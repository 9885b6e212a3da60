package io.lakesync.testing.current;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.generator.table.ValidatingMirrorConfigReader;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The table settings that only the current Pinot has. */
class ValidatingMirrorConfigReaderTest {
  private static final Table TABLE = Table.of("'dataType': 'STRING'");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          continueOnError | true
          rowTimeValueCheck | true
          enrichmentConfigs | [{'enricherType': 'generateColumn', 'properties': {}}]
          schemaConformingTransformerConfig | {}
          """)
  void whatWouldBearOnRowsIsRefusedByName(String key, String value) {
    assertThatThrownBy(
            TABLE.withConfig("'ingestionConfig': {'%s': %s}".formatted(key, value))::check)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("does not apply ingestionConfig's " + key + ".");
  }

  @Test
  void whatTheConsoleFillsInIsAccepted() {
    String filledIn =
        """
        'ingestionConfig': {'continueOnError': false, 'segmentTimeValueCheck': false,
          'filterConfig': {'filterFunction': null}, 'transformConfigs': [], 'enrichmentConfigs': [],
          'batchIngestionConfig': {'segmentIngestionType': 'REFRESH', 'consistentDataPush': true}}
        """;
    assertThatCode(TABLE.withConfig(filledIn)::check).doesNotThrowAnyException();
  }

  @Test
  void assignmentByPartitionNeedsThatColumnPartitioned() {
    String assignment =
        """
        'instanceAssignmentConfigMap': {'OFFLINE': {'tagPoolConfig': {'tag': 'a_OFFLINE'},
          'replicaGroupPartitionConfig': {'replicaGroupBased': true, 'partitionColumn': 'c'}}}
        """;
    assertThatThrownBy(TABLE.withConfig(assignment)::check)
        .hasMessageContaining("only column of segmentPartitionConfig");
    assertThatCode(TABLE.withConfig(assignment + ", " + Table.PARTITIONED)::check)
        .doesNotThrowAnyException();
  }

  @Test
  void aKeyThatPinotWouldPruneWronglyOrThatHasSeveralValuesIsRefused() {
    String pruned = Table.PARTITIONED + ", 'routing': {'segmentPrunerTypes': ['partition']}";
    for (String type : new String[] {"DOUBLE", "FLOAT", "BIG_DECIMAL", "BOOLEAN", "TIMESTAMP"}) {
      Table table = Table.of("'dataType': '" + type + "'");
      assertThatThrownBy(table.withConfig(Table.PARTITIONED)::check)
          .hasMessageContaining("would skip segments");
    }
    assertThatCode(Table.of("'dataType': 'LONG'").withConfig(pruned)::check)
        .doesNotThrowAnyException();
    assertThatThrownBy(
            Table.of("'dataType': 'INT', 'singleValueField': false").withConfig(pruned)::check)
        .hasMessageContaining("no single-value column");
  }

  @Test
  void aTableThatWasSavedWithoutNullHandlingIsRefused() {
    assertThatThrownBy(() -> TABLE.check(TABLE.typedConfig()))
        .hasMessageContaining("Set nullHandlingEnabled");
  }

  @Test
  void aFilterThatIsNotSupportedIsRefusedWithoutTheSource() {
    MirrorSettings settings =
        MirrorSettings.parse(
            TaskType.DELTA,
            Map.of(
                "delta.ingestion.table.uri",
                "/t",
                "lakesync.filter",
                "date > DATE '2024-01-31' AND abs(n) > 1"));
    assertThatThrownBy(
            () ->
                ValidatingMirrorConfigReader.mirror(settings, TABLE.config(), TABLE.schema(), null))
        .hasMessageStartingWith("lakesync.filter uses ABS");
  }

  @Test
  void upsertIsRefused() {
    assertThatThrownBy(TABLE.withConfig("'upsertConfig': {'mode': 'FULL'}")::check)
        .hasMessageContaining("upsertConfig");
  }
}
