package io.lakesync.core.wire.status;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryTest {
  @Test
  void aMinuteKeepsItsWorstLagAndAnUnwatchedOneIsMarked() {
    LagHistory log =
        LagHistory.EMPTY.with(1000, 5).with(1000, 9).with(1003, 2).with(1000, 7).with(1002, 4);

    assertThat(log).isEqualTo(new LagHistory(1003, List.of(9L, -1L, 4L, 2L)));
  }

  @Test
  void lagIsKeptForSixHours() {
    LagHistory log = LagHistory.EMPTY;
    for (long minute = 1; minute <= 1000; minute++) {
      log = log.with(minute, minute);
    }

    assertThat(log.seconds()).hasSize(360).startsWith(641L).endsWith(1000L);
    assertThat(log.with(1, 99_999)).isEqualTo(log);
    assertThat(log.with(5000, 3).seconds()).containsExactly(3L);
  }

  @Test
  void totalsCoverEverySwapButOnlyTheNewestAreListed() {
    SwapHistory log = SwapHistory.EMPTY;
    for (int i = 1; i <= 100; i++) {
      log = log.plus(new SwapHistory.Entry("s" + i, "v" + i, i, i, 1, 0, 10, 7, 2, 3));
    }

    assertThat(List.of(log.count(), log.rows(), log.bytes())).containsExactly(100L, 1000L, 700L);
    assertThat(log.recent())
        .map(SwapHistory.Entry::id)
        .hasSize(10)
        .startsWith("s100")
        .endsWith("s91");
  }
}
