package io.lakesync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.RecordedLayout;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.CombinedTaskState;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SwapCleanupDelays;
import io.lakesync.core.swap.SwapDriver;
import io.lakesync.core.swap.SwapDriver.Event;
import io.lakesync.core.swap.SwapProtocol;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The driver's rules, one at a time. The simulation shows that they hold together. */
class SwapDriverTest {
  private final PinotModel pinot = new PinotModel();
  private final List<Event> events = new ArrayList<>();
  private final SwapDriver driver =
      new SwapDriver(pinot, SwapCleanupDelays.DEFAULT, pinot, (swap, event) -> events.add(event));
  private final String swap = SegmentNames.newSwapId(pinot.now, new Random(1));
  private final String head = SegmentNames.head(swap);

  @BeforeEach
  void openASwap() {
    new SwapProtocol(pinot, SwapCleanupDelays.DEFAULT, pinot)
        .open(LineageAndPlacement.of(pinot), swap, List.of(), List.of(head));
  }

  @ParameterizedTest
  @ValueSource(strings = {"task", "run", "clean-up"})
  void whoeverFindsASwapReadyCommitsIt(String caller) {
    Runnable call =
        switch (caller) {
          case "task" -> () -> driver.tryCommit(swap);
          case "run" -> () -> driver.advanceToNextPlan(id -> CombinedTaskState.RUNNING);
          default -> driver::advance;
        };
    call.run();
    upload();
    call.run();
    assertThat(LineageAndPlacement.of(pinot).visible()).as("before a server has it").isEmpty();

    pinot.settle();
    call.run();
    call.run();
    assertThat(LineageAndPlacement.of(pinot).visible()).containsExactly(head);
    assertThat(events).containsExactly(Event.COMMITTED);
  }

  @Test
  void anIncompleteSwapIsPlannedAgainOnlyOnceNoTaskCanFinishIt() {
    assertThat(driver.advanceToNextPlan(id -> CombinedTaskState.FINISHED)).isPresent();
    assertThat(driver.advanceToNextPlan(id -> CombinedTaskState.UNKNOWN))
        .as("being submitted")
        .isEmpty();

    pass(Duration.ofSeconds(31));
    assertThat(driver.advanceToNextPlan(id -> CombinedTaskState.UNKNOWN)).isPresent();
    assertThat(driver.advanceToNextPlan(id -> CombinedTaskState.RUNNING)).isEmpty();
  }

  @Test
  void aSwapCountsAsHeldUpTenMinutesAfterItsLastUpload() {
    pass(Duration.ofHours(2));
    upload();
    pass(Duration.ofMinutes(9));
    driver.advance();
    assertThat(events).isEmpty();

    pass(Duration.ofMinutes(2));
    assertThat(driver.advanceToNextPlan(id -> CombinedTaskState.FINISHED)).isEmpty();
    assertThat(events).containsExactly(Event.HELD_UP);
  }

  private void upload() {
    Provenance provenance =
        new Provenance.Head(
            "r",
            new SnapshotStamp("1", "h", 0),
            Hashes.ofSegmentNames(Set.of(head)),
            RecordedLayout.NONE);
    pinot.record(head, provenance.toMetadata());
    pinot.assign(head);
  }

  private void pass(Duration time) {
    pinot.now += time.toMillis();
  }
}
