package io.lakesync.it.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.StartsEarly;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The short form of {@code integration-tests/chaos}. */
@StartsEarly
class ChaosIT {
  @Test
  void everyCompleteAnswerIsOneVersionAndTheMirrorConverges() {
    List<Fault> kinds =
        List.of(
            Fault.KILL_CONTROLLER,
            Fault.EXPIRE_SERVER,
            Fault.STALL_SERVER,
            Fault.KILL_MINION,
            Fault.S3_SERVER_ERROR,
            Fault.S3_CUT,
            Fault.SAVE_TABLE_CONFIG,
            Fault.RELOAD);

    ChaosReport report = Chaos.run(kinds.size(), 1, kinds);

    assertThat(report.injected()).hasSameSizeAs(kinds);
    assertThat(report.wrong()).isEmpty();
    assertThat(report.convergence()).isPresent();
    assertThat(report.swaps()).isPositive();
    assertThat(report.swapsWithMasks() > 0).isEqualTo(report.masksAvailable());
    assertThat(report.unreferenced()).isEmpty();
    assertThat(report.duringSwaps()).isPositive();
    // In so short a run, the one lost replica weighs more than in a long one.
    assertThat(report.shareComplete()).isGreaterThan(0.5);
    assertThat(report.answers())
        .filteredOn(answer -> answer.checksum().isPresent())
        .extracting(QueryClient.Answer::engine)
        .containsAll(report.answers().stream().map(QueryClient.Answer::engine).toList());
  }
}
