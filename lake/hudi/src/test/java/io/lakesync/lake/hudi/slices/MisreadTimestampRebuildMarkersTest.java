package io.lakesync.lake.hudi.slices;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.hudi.merging.MergeSettings;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import java.util.List;
import java.util.Map;
import org.apache.hudi.common.config.RecordMergeMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MisreadTimestampRebuildMarkersTest {
  @Test
  void aHudi1TablesSlicesChangeWhenItsTimeUnitStartsToOverrideTheFiles() {
    assertThat(fields("micros", false).readDigest()).isEmpty();
    assertThat(fields("millis", false).readDigest()).isNotEmpty();
  }

  @Test
  void onlyAHudi0TablesMillisecondsHaveARuleAtAnyDepth() {
    List<Field> columns = fields("millis", true).withReadRules();

    assertThat(columns).map(Field::readRule).containsOnly("");
    assertThat(columns.subList(1, 3))
        .map(column -> column.type().children().get(0).readRule())
        .containsExactly("milliseconds", "milliseconds");
    for (MisreadTimestampRebuildMarkers plain :
        List.of(fields("micros", true), fields("millis", false))) {
      assertThat(plain.withReadRules()).isEqualTo(plain.schema().fields());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "millis, true, id, id, '', false",
    "millis, true, id, meta.at, '', true",
    "millis, true, meta.at, id, '', true",
    "millis, true, id, id, jar, true",
    "micros, true, id, meta.at, jar, false",
    "millis, false, id, meta.at, '', false"
  })
  void aMergeIsMarkedOnlyIfItCanGoByAHudi0TablesMilliseconds(
      String unit, boolean hudi0, String key, String ordering, String jar, boolean marked) {
    MergeSettings merge =
        new MergeSettings(
            RecordMergeMode.CUSTOM,
            hudi0,
            List.of(key),
            List.of(ordering),
            null,
            "",
            jar,
            Map.of());

    assertThat(fields(unit, hudi0).mergeMarker(merge)).isEqualTo(marked ? "@millis" : "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"null\"", "[\"int\", \"string\"]"})
  void aStructThatTheFirstReleaseCouldNotReadChangesNoSliceId(String otherType) {
    String schema =
        """
        {"type": "record", "name": "row", "fields": [
          {"name": "s", "type": {"type": "record", "name": "s", "fields": [
            {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}},
            {"name": "other", "type": %s}]}}]}
        """
            .formatted(otherType);
    var markers =
        new MisreadTimestampRebuildMarkers(
            new HudiSchemaWithNameHistory(new HudiSchemaWithNameHistory.Serialized(schema, "", "")),
            false);

    assertThat(markers.readDigest()).isEmpty();
    assertThat(markers.withReadRules().get(0).type().children().get(0).readRule()).isNotEmpty();
  }

  private static MisreadTimestampRebuildMarkers fields(String unit, boolean createdByHudi0) {
    String avro =
        """
        {"type": "record", "name": "r", "fields": [
          {"name": "id", "type": "long"},
          {"name": "times", "type": {"type": "array", "items": TIME}},
          {"name": "meta", "type":
            {"type": "record", "name": "m", "fields": [{"name": "at", "type": TIME}]}}]}
        """
            .replace("TIME", "{\"type\": \"long\", \"logicalType\": \"timestamp-" + unit + "\"}");
    return new MisreadTimestampRebuildMarkers(
        new HudiSchemaWithNameHistory(new HudiSchemaWithNameHistory.Serialized(avro, "", "")),
        createdByHudi0);
  }
}
