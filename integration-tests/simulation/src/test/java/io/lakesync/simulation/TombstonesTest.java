package io.lakesync.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SwapCleanupDelays;
import io.lakesync.core.swap.SwapProtocol;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TombstonesTest {
  @Test
  void aLargeLoadThatKeepsFailingPausesBeforeItFillsTheLineage() {
    PinotModel pinot = new PinotModel();
    SwapProtocol swaps = new SwapProtocol(pinot, SwapCleanupDelays.DEFAULT, pinot);
    Runnable attempt =
        () -> {
          String id = SegmentNames.newSwapId(pinot.now++, new Random(0));
          List<String> adds =
              IntStream.range(0, SwapProtocol.MAX_TOMBSTONES / 3)
                  .mapToObj(i -> SegmentNames.data(id, i))
                  .toList();
          assertThat(swaps.open(LineageAndPlacement.of(pinot), id, List.of(), adds)).isTrue();
        };
    Collections.nCopies(5, attempt).forEach(Runnable::run);
    assertThatThrownBy(attempt::run).isInstanceOf(Refusal.class).hasMessageContaining("17 minutes");

    pinot.now += Duration.ofMinutes(17).toMillis();
    swaps.expireTombstones();
    attempt.run();
    assertThat(pinot.lineage().entries()).hasSize(2);
  }
}
