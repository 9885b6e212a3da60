package io.lakesync.generator.mask;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.pinot.PinotJson;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskEligibilityCheckTest {
  @Test
  void aPlainTableUsesMasksUnlessTheyAreSwitchedOff() {
    assertThat(choose("true", "{}")).isEqualTo(MaskChoice.ON);
    assertThat(choose("false", "{}")).isEqualTo(MaskChoice.off("lakesync.masks is false"));
  }

  @Test
  void aPeerDownloadSchemeRulesMasksOut() {
    assertOff(
        "{'segmentsConfig': {'peerSegmentDownloadScheme': 'http'}}", "peerSegmentDownloadScheme");
  }

  @Test
  void aStarTreeRulesMasksOut() {
    assertOff("{'tableIndexConfig': {'enableDefaultStarTree': true}}", "star-tree");
    assertOff(
        "{'tableIndexConfig': {'starTreeIndexConfigs': [{'dimensionsSplitOrder': ['c']}]}}",
        "star-tree");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'indexType': 'VECTOR'",
        "'indexTypes': ['INVERTED', 'VECTOR']",
        "'indexes': {'vector': {'vectorDimension': 3}}"
      })
  void aVectorIndexInAnySpellingRulesMasksOut(String index) {
    assertOff(tableWith(index), "\"c\" has an index (vector)");
  }

  @Test
  void anUnknownIndexRulesMasksOut() {
    assertOff(tableWith("'indexes': {'novel': {}}"), "\"c\" has an index (novel)");
  }

  @Test
  void indexesThatAreSwitchedOffDoNotCount() {
    assertOn("{'tableIndexConfig': {'enableDefaultStarTree': false, 'starTreeIndexConfigs': []}}");
    assertOn(tableWith("'indexes': {'vector': {'disabled': true}}"));
  }

  @Test
  void indexesThatAnswerRowByRowAllowMasks() {
    assertOn(
        tableWith(
            "'indexTypes': ['FST', 'H3', 'IFST', 'INVERTED', 'JSON', 'RANGE', 'SORTED', 'TEXT',"
                + " 'TIMESTAMP']"));
    assertOn(tableWith("'indexes': {'bloom': {}, 'dictionary': {}, 'forward': {}, 'null': {}}"));
  }

  /** The index is on the second of two columns. */
  private static String tableWith(String index) {
    return "{'fieldConfigList': [{'name': 'plain'}, {'name': 'c', " + index + "}]}";
  }

  private static void assertOn(String table) {
    assertThat(choose("true", table)).isEqualTo(MaskChoice.ON);
  }

  private static void assertOff(String table, String reason) {
    MaskChoice choice = choose("true", table);
    assertThat(choice.on()).isFalse();
    assertThat(choice.reason()).contains(reason);
  }

  private static MaskChoice choose(String masks, String table) {
    return MaskEligibilityCheck.byConfig(
        MirrorSettings.parse(
            TaskType.DELTA, Map.of("delta.ingestion.table.uri", "/t", "lakesync.masks", masks)),
        PinotJson.parseObject(table.replace('\'', '"')));
  }
}
