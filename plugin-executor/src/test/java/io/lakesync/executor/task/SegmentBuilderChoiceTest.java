package io.lakesync.executor.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.table.SegmentBuilderChoice;
import org.apache.pinot.spi.config.table.TableConfig;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SegmentBuilderChoiceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                         | 'indexTypes': ['TEXT', 'FST']                 | no index needs the row builder
          {'fstindexType': 'NATIVE'} | 'indexTypes': ['FST']                         | no index needs the row builder
          {'fstindexType': 'NATIVE'} | 'indexType': 'TEXT'                           | "c" has a text index in a table with native ones
          {} | 'indexType': 'TEXT', 'properties': {'fstType': 'native'}              | "c" has a text index in a table with native ones
          {} | 'indexType': 'TEXT', 'properties': {'noRawDataForTextIndex': 'true'}  | "c" is only a text index
          """)
  void onlyWhatPinotCannotAddAfterwardsNeedsRows(String indexing, String field, String reason) {
    String json =
        """
        {'tableName': 't', 'tableType': 'OFFLINE', 'tenants': {}, 'metadata': {}, 'segmentsConfig': {},
         'tableIndexConfig': %s, 'fieldConfigList': [{'name': 'c', %s}]}
        """
            .formatted(indexing, field);

    SegmentBuilderChoice choice =
        SegmentBuilderChoice.of(PinotJson.fromJson(json.replace('\'', '"'), TableConfig.class));

    assertThat(choice).isEqualTo(new SegmentBuilderChoice(reason.startsWith("no index"), reason));
  }
}
