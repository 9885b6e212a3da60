package io.lakesync.generator.table;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.JsonObject;
import io.lakesync.pinot.PinotJson;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DimensionTableValidatorTest {
  private static final String ORDINARY_SEGMENT = "lakesync_0123456789abcd_head";

  @ParameterizedTest
  @ValueSource(strings = {"hash", "price", "tags", "absent"})
  void aKeyThatPinotCannotLookUpIsNamed(String column) {
    assertThatThrownBy(() -> check("{}", false, "id", column))
        .hasMessageContainingAll("\"" + column + "\"", "STRING");
  }

  @Test
  void settingsThatLookUpsCannotFollowAreRefused() {
    String partitioned =
        "{\"tableIndexConfig\": {\"segmentPartitionConfig\": {\"columnPartitionMap\": {\"id\":"
            + " {}}}}}";
    String notPreloaded = "{\"dimensionTableConfig\": {\"disablePreload\": true}}";

    assertThatCode(() -> check("{}", false, "id")).doesNotThrowAnyException();
    assertThatThrownBy(() -> check("{}", false)).hasMessageContaining("primaryKeyColumns");
    assertThatThrownBy(() -> check("{}", true, "id")).hasMessageContaining("REALTIME");
    assertThatThrownBy(() -> check(partitioned, false, "id"))
        .hasMessageContaining("Remove segmentPartitionConfig");
    assertThatThrownBy(() -> check(notPreloaded, false, "id"))
        .hasMessageContaining("disablePreload");
  }

  @Test
  void segmentsOfTheOtherKindOfTableAreRefused() {
    assertThatCode(() -> checkSegments(true, "lakesync_dimension")).doesNotThrowAnyException();
    assertThatCode(() -> checkSegments(false, ORDINARY_SEGMENT, "by_hand"))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> checkSegments(true, ORDINARY_SEGMENT))
        .hasMessageContaining("Set it back to false, or drop");
    assertThatThrownBy(() -> checkSegments(false, "lakesync_dimension"))
        .hasMessageContaining("Set it back to true, or drop");
    assertThatThrownBy(() -> checkSegments(true, "lakesync_dimension", "by_hand"))
        .hasMessageContainingAll("by_hand", "Delete them");
  }

  @Test
  void aLocaleInWhichServersGetNoMessagesIsRefused() {
    assertThatCode(() -> DimensionTableValidator.checkLocale(Locale.GERMANY))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> DimensionTableValidator.checkLocale(Locale.forLanguageTag("tr-TR")))
        .hasMessageContaining("-Duser.language=en");
  }

  private static void check(String config, boolean hybrid, String... key) {
    Schema schema =
        new Schema.SchemaBuilder()
            .addSingleValueDimension("id", DataType.LONG)
            .addSingleValueDimension("hash", DataType.BYTES)
            .addMetric("price", DataType.BIG_DECIMAL)
            .addMultiValueDimension("tags", DataType.STRING)
            .build();
    schema.setPrimaryKeyColumns(List.of(key));
    JsonObject json = PinotJson.parseObject(config);
    DimensionTableValidator.checkConfig(json, schema, hybrid);
  }

  private static void checkSegments(boolean dimension, String... assigned) {
    TableConfig config =
        new TableConfigBuilder(TableType.OFFLINE)
            .setTableName("t")
            .setIsDimTable(dimension)
            .build();
    DimensionTableValidator.checkSegments(config, Set.of(assigned));
  }
}
