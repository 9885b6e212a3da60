package io.lakesync.generator.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.plan.CompactionRule;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.status.MirrorHealth;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MaskErasureDeadlinesTest {
  private static final Optional<MaskChoice> ON = Optional.of(MaskChoice.ON);

  /** The first hides nothing, as after a RESTORE, so its age does not count. */
  private static final List<Provenance.Mask> MASKS =
      List.of(
          new Provenance.Mask(0, 100, 0),
          new Provenance.Mask(3, 100, 50_000),
          new Provenance.Mask(4, 100, 20_000));

  @Test
  void theOldestMaskedRowSetsTheDeadline() {
    assertThat(at(60_000).describe(ON))
        .isEqualTo(new MirrorHealth.Masks(MaskChoice.ON, 3, 7, 20_000L, 120_000L));
    assertThat(MaskErasureDeadlines.NONE.describe(ON))
        .isEqualTo(new MirrorHealth.Masks(MaskChoice.ON, 0, 0, null, null));
  }

  @Test
  void aRunHasWorkOnceACompactionIsDueOrMasksAreOff() {
    Optional<MaskChoice> off = Optional.of(MaskChoice.off("lakesync.masks is false"));

    assertThat(at(94_999).awaitRebuild(ON)).isFalse();
    assertThat(at(95_000).awaitRebuild(ON)).isTrue();
    assertThat(at(60_000).awaitRebuild(off)).isTrue();
    assertThat(MaskErasureDeadlines.NONE.awaitRebuild(off)).isFalse();
  }

  @Test
  void aRowThatOutlastsItsDeadlineIsAProblem() {
    assertThat(at(119_999).overdueErasure()).isEmpty();
    assertThat(at(119_999).isErasureFailing()).isFalse();
    assertThat(at(120_000).isErasureFailing()).isTrue();
    MirrorHealth.Finding problem = at(120_000).overdueErasure().orElseThrow();
    assertThat(problem.cause()).isEqualTo("ERASURE_OVERDUE");
    assertThat(problem.message()).contains("in 1 of the masked segments", "1970-01-01T00:02:00Z");
  }

  @Test
  void refusedSettingsGiveNoDeadlineButRaiseTheAlert() {
    MaskErasureDeadlines refused = new MaskErasureDeadlines(MASKS, Optional.empty());

    assertThat(refused.describe(Optional.empty()).eraseBy()).isNull();
    assertThat(refused.isErasureFailing()).isTrue();
    assertThat(MaskErasureDeadlines.NONE.isErasureFailing()).isFalse();
  }

  private static MaskErasureDeadlines at(long now) {
    return new MaskErasureDeadlines(
        MASKS, Optional.of(new CompactionRule(Duration.ofSeconds(100), now)));
  }
}
