package io.lakesync.testing.current;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.generator.table.SchemaColumnReader;
import io.lakesync.generator.table.SchemaNullHandlingEnabler;
import java.io.IOException;
import org.apache.pinot.spi.data.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The mended schema, as the current Pinot reads it. */
class SchemaNullHandlingEnablerTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "'dataType': 'STRING', 'notNull': true",
        "'dataType': 'STRING', 'maxLength': 512, 'maxLengthExceedStrategy': 'ERROR'",
        "'dataType': 'BIG_DECIMAL', 'defaultNullValue': '0.12345678901234567890120'",
        "'dataType': 'BIG_DECIMAL', 'defaultNullValue': '1.50'",
        "'dataType': 'LONG', 'defaultNullValue': 9007199254740993",
        "'dataType': 'FLOAT', 'defaultNullValue': 0.1",
        "'dataType': 'DOUBLE', 'defaultNullValue': 'NaN', 'singleValueField': false",
        "'dataType': 'BYTES', 'defaultNullValue': '00ff'"
      })
  void everyColumnBecomesNullableAndKeepsItsRecipe(String field) throws IOException {
    String stored = Table.of(field).schema().toSingleLineJsonString();
    Schema mended = Schema.fromString(SchemaNullHandlingEnabler.withFlag(stored).orElseThrow());
    assertThat(mended.isEnableColumnBasedNullHandling()).isTrue();
    assertThat(mended.getFieldSpecFor("c").isNullable()).isTrue();
    assertThat(SchemaColumnReader.of(mended))
        .isEqualTo(SchemaColumnReader.of(Schema.fromString(stored)));
  }

  @Test
  void aSchemaThatHasTheFlagKeepsItsNotNull() {
    Schema schema =
        Table.of("'dataType': 'STRING', 'notNull': true")
            .withSchema("'enableColumnBasedNullHandling': true")
            .schema();
    assertThat(SchemaNullHandlingEnabler.withFlag(schema.toSingleLineJsonString())).isEmpty();
  }
}
