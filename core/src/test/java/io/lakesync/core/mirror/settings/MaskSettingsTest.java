package io.lakesync.core.mirror.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskSettingsTest {
  @Test
  void byDefaultMasksAreOnAndRowsAreErasedWithinADay() {
    MirrorSettings settings = parse("tableMaxNumTasks", "1");

    assertThat(settings.masks()).isTrue();
    assertThat(settings.eraseWithin()).isEqualTo(Duration.ofHours(24));
  }

  @ParameterizedTest
  @CsvSource({"true, true", "TRUE, true", "false, false", "' False ', false", "'', true"})
  void theSwitchIsReadAsPeopleTypeIt(String typed, boolean on) {
    assertThat(parse("lakesync.masks", typed).masks()).isEqualTo(on);
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "no", "0", "auto"})
  void anyOtherWordForTheSwitchIsRefused(String typed) {
    assertThatThrownBy(() -> parse("lakesync.masks", typed))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("lakesync.masks", typed, "true or false");
  }

  @ParameterizedTest
  @CsvSource({
    "10s, PT10S", "90s, PT1M30S", "30m, PT30M", "30 min, PT30M", "' 24H ', PT24H", "1 hour, PT1H",
    "1.5h, PT1H30M", "0.7d, PT16H48M", "2d, P2D", "7 Days, P7D", "365d, P365D", "PT6H, PT6H",
    "P2D, P2D", "1h30m, PT1H30M", "1d 12h, PT36H", "P1DT12H, PT36H", "'', PT24H"
  })
  void aTimeIsReadAsPeopleTypeIt(String typed, Duration meant) {
    assertThat(parse(" LakeSync.EraseWithin", typed).eraseWithin()).isEqualTo(meant);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "24",
        "0s",
        "9s",
        "366d",
        "-1h",
        "500ms",
        "1 month",
        "P1M",
        "1,5h",
        "1h30",
        "h",
        "never",
        "999999999d"
      })
  void aTimeThatIsUnclearOrOutOfRangeIsRefused(String typed) {
    assertThatThrownBy(() -> parse("lakesync.eraseWithin", typed))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("lakesync.eraseWithin", typed, "10s to 365d");
  }

  private static MirrorSettings parse(String key, String value) {
    return MirrorSettings.parse(
        TaskType.DELTA, Map.of("delta.ingestion.table.uri", "/t", key, value), AllowedFolders.ANY);
  }
}
