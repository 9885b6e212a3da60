package io.lakesync.core.plan.provenance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentNamesTest {
  private static final String BASE = "lakesync_mjw74lk0aaaaaa_12";
  private static final String MASKED = "lakesync_mjw74lk1bbbbbb_3_on_mjw74lk0aaaaaa_12";

  @Test
  void aMaskedSegmentNamesItsBaseHoweverManyMasksCameBetween() {
    assertThat(SegmentNames.masked("mjw74lk1bbbbbb", 3, BASE)).isEqualTo(MASKED);
    assertThat(SegmentNames.masked("mjw74lk2cccccc", 0, MASKED))
        .isEqualTo("lakesync_mjw74lk2cccccc_0_on_mjw74lk0aaaaaa_12");
    assertThat(SegmentNames.baseOf(MASKED)).isEqualTo(BASE);
    assertThat(SegmentNames.basesOf(List.of(MASKED, "lakesync_mjw74lk0aaaaaa_1")))
        .containsExactly(BASE);
  }

  @Test
  void aMaskedSegmentBelongsToTheSwapThatMaskedIt() {
    assertThat(SegmentNames.isOurs(MASKED)).isTrue();
    assertThat(SegmentNames.namedBy("mjw74lk1bbbbbb", MASKED)).isTrue();
    assertThat(SegmentNames.namedBy("mjw74lk0aaaaaa", MASKED)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        BASE,
        "lakesync_mjw74lk0aaaaaa_head",
        "sales_on_monday_1",
        "lakesync_mjw74lk1bbbbbb_3_on_monday_1",
        "lakesync_mjw74lk1bbbbbb_3_on_mjw74lk0aaaaaa_head",
        MASKED + "_on_mjw74lk0aaaaaa_12",
        MASKED + ".rows"
      })
  void anyOtherNameIsItsOwnBase(String name) {
    assertThat(SegmentNames.isMasked(name)).isFalse();
    assertThat(SegmentNames.baseOf(name)).isEqualTo(name);
  }
}
