package io.lakesync.generator.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SegmentPlacement;
import io.lakesync.core.wire.status.MirrorStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LastFailureTest {
  private static final String SWAP = "mybbqzm08q343o";
  private static final String DATA = SegmentNames.data(SWAP, 0);
  private static final long FAILED_AT = 60_000;
  private static final MirrorStatus.Failure FAILURE = new MirrorStatus.Failure("t: No file.", 5);

  private final LastFailure failure = new LastFailure(FAILURE, FAILED_AT, 0);

  @Test
  void itSaysWhenItHappened() {
    assertThat(failure.asProblem("t").message())
        .isEqualTo("A run failed at 1970-01-01T00:01:00Z: No file.");
  }

  @Test
  void onlyAnEditAfterItSupersedesIt() {
    LineageAndPlacement view = swapWith(FAILED_AT - 1, DATA, 1);

    assertThat(new LastFailure(FAILURE, FAILED_AT, FAILED_AT + 1).isSuperseded(view)).isTrue();
    assertThat(new LastFailure(FAILURE, FAILED_AT, FAILED_AT - 1).isSuperseded(view)).isFalse();
  }

  @Test
  void aLaterSwapSupersedesItOnceAServerHasDataThatThisSwapBuilt() {
    String inherited = SegmentNames.data("mybbqxipr74vie", 0);

    assertThat(failure.isSuperseded(swapWith(FAILED_AT + 1, DATA, 1))).isTrue();
    assertThat(failure.isSuperseded(swapWith(FAILED_AT + 1, DATA, 0))).isFalse();
    assertThat(failure.isSuperseded(swapWith(FAILED_AT + 1, inherited, 1))).isFalse();
    assertThat(failure.isSuperseded(swapWith(FAILED_AT + 1, SegmentNames.head(SWAP), 1))).isFalse();
  }

  @Test
  void aRetryThatHasLoadedOnlyPartMustGoWellForFiveMinutes() {
    List<String> adds = List.of(DATA, SegmentNames.data(SWAP, 1));
    long since = FAILED_AT + 1;

    assertThat(failure.isSuperseded(swapWith(since, adds, 1, since + 299_000))).isFalse();
    assertThat(failure.isSuperseded(swapWith(since, adds, 1, since + 301_000))).isTrue();
  }

  private static LineageAndPlacement swapWith(long since, String uploaded, int online) {
    return swapWith(since, List.of(uploaded), online, since);
  }

  /** Only the first of the segments is uploaded. */
  private static LineageAndPlacement swapWith(
      long since, List<String> adds, int online, long uploadedAt) {
    long dated = since + Duration.ofDays(365_000).toMillis();
    Lineage.Entry entry = new Lineage.Entry(List.of(), adds, Lineage.State.IN_PROGRESS, dated);
    return new LineageAndPlacement(
        new Lineage(0, Map.of("lakesync_open_" + SWAP, entry)),
        new SegmentPlacement(
            Map.of(adds.get(0), new SegmentPlacement.Replicas(1, online, 0)),
            false,
            uploadedAt,
            uploadedAt,
            new SegmentPlacement.Version(0, 0, Set.of())),
        Set.of());
  }
}
