package io.lakesync.generator.controller;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.plan.CompactionRule;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.generator.status.MaskErasureDeadlines;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CompactionStartDeciderTest {
  private static final Duration ERASE_WITHIN = Duration.ofHours(8);
  private static final long DUE = Duration.ofHours(6).toMillis();
  private static final long URGENT = Duration.ofHours(7).toMillis();
  private static final long PAUSE = CompactionStartDecider.RETRY_AFTER.toMillis();
  private static final List<Provenance.Mask> MASKS = List.of(new Provenance.Mask(1, 100, 0));

  private final CompactionStartDecider decider = new CompactionStartDecider();
  private Set<String> visible = Set.of("a");
  private boolean swapOpen;
  private boolean runOwed;

  @Test
  void aCompactionStartsOnceItIsDue() {
    assertThat(startsAt(DUE - 1)).isFalse();
    assertThat(startsAt(DUE)).isTrue();
  }

  @Test
  void anOwedRunGoesFirstUntilTimeIsNearlyUp() {
    runOwed = true;
    assertThat(startsAt(URGENT - 1)).isFalse();
    assertThat(startsAt(URGENT)).isTrue();
  }

  @Test
  void onlyACompactionThatChangedNothingIsFollowedByAPause() {
    assertThat(startsAt(DUE)).isTrue();
    assertThat(startsAt(DUE + PAUSE - 1)).isFalse();
    assertThat(startsAt(DUE + PAUSE)).isTrue();
    visible = Set.of("b");
    assertThat(startsAt(DUE + PAUSE + 1)).isTrue();
  }

  @Test
  void thereIsNoPauseWhileASwapIsOpenAndTimeIsNearlyUp() {
    swapOpen = true;
    assertThat(startsAt(URGENT - 2)).isTrue();
    assertThat(startsAt(URGENT - 1)).isFalse();
    assertThat(startsAt(URGENT)).isTrue();
    swapOpen = false;
    assertThat(startsAt(URGENT + 1)).isFalse();
  }

  @Test
  void nothingStartsWhileTheSettingsAreRefused() {
    MaskErasureDeadlines refused = new MaskErasureDeadlines(MASKS, Optional.empty());
    assertThat(decider.startsNow(refused, visible, false, false, URGENT)).isFalse();
  }

  private boolean startsAt(long now) {
    MaskErasureDeadlines masks =
        new MaskErasureDeadlines(MASKS, Optional.of(new CompactionRule(ERASE_WITHIN, now)));
    return decider.startsNow(masks, visible, swapOpen, runOwed, now);
  }
}
