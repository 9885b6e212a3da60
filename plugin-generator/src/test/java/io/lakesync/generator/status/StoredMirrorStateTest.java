package io.lakesync.generator.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SegmentPlacement;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.core.wire.status.SwapHistory;
import io.lakesync.pinot.state.MirrorPauseNode;
import io.lakesync.pinot.state.StoredFailure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StoredMirrorStateTest {
  @Test
  void aHeldUpSwapIsAFailureOnlyWhileThatSwapIsUnderWay() {
    StoredFailure heldUp = new StoredFailure(new MirrorStatus.Failure("t: Held up.", 50), true, 51);

    assertThat(StoredMirrorState.lasts(heldUp, 10, swap("open", 20))).isTrue();
    assertThat(StoredMirrorState.lasts(heldUp, 20, swap("committed", 30))).isTrue();
    assertThat(StoredMirrorState.lasts(heldUp, 20, swap("retired", 60))).isFalse();
    assertThat(StoredMirrorState.lasts(heldUp, 20, swap("open", 70))).isFalse();
  }

  @Test
  void anyOtherFailureLastsUntilTheMirrorHasCaughtUp() {
    StoredFailure failure =
        new StoredFailure(new MirrorStatus.Failure("t: No such file.", 50), false, 51);

    assertThat(StoredMirrorState.lasts(failure, 49, swap("retired", 60))).isTrue();
    assertThat(StoredMirrorState.lasts(failure, 50, swap("retired", 60))).isFalse();
  }

  @Test
  void aCompactionsFailureLastsUntilASwapCommitsOrARunFindsNothingToDo() {
    StoredFailure failure =
        new StoredFailure(new MirrorStatus.Failure("t: No such file.", 20), false, 70);

    assertThat(StoredMirrorState.lasts(failure, 20, swap("open", 60))).isFalse();
    assertThat(StoredMirrorState.holdsUpCompaction(failure, 20, committedAt(30))).isTrue();
    assertThat(StoredMirrorState.holdsUpCompaction(failure, 20, committedAt(80))).isFalse();
    assertThat(StoredMirrorState.holdsUpCompaction(failure, 80, committedAt(30))).isFalse();
  }

  @Test
  void theEndOfASwapIsASignOfLifeLongAfterItsLastUpload() {
    LineageAndPlacement view =
        new LineageAndPlacement(
            swap("retired", 900),
            new SegmentPlacement(
                Map.of(), false, 30, 30, new SegmentPlacement.Version(0, 0, Set.of())),
            Set.of());
    MirrorStatus status =
        new MirrorStatus("t_OFFLINE", "Task", 901, "6", 20, null, null, 1, null, null, null);

    assertThat(
            new StoredMirrorState(
                    view,
                    Optional.empty(),
                    20,
                    Optional.empty(),
                    MaskErasureDeadlines.NONE,
                    new MirrorPauseNode.PauseState(false, 0),
                    false,
                    status)
                .lastActivityAt())
        .isEqualTo(900);
  }

  private static SwapHistory committedAt(long time) {
    return SwapHistory.EMPTY.plus(new SwapHistory.Entry("s", "6", 20, time, 1, 0, 10, 7, 0, 0));
  }

  private static Lineage swap(String phase, long since) {
    long dated = since + Duration.ofDays(365_000).toMillis();
    return new Lineage(
        0,
        Map.of(
            "lakesync_" + phase + "_s",
            new Lineage.Entry(List.of(), List.of(), Lineage.State.IN_PROGRESS, dated)));
  }
}
