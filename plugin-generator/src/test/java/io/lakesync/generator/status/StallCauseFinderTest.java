package io.lakesync.generator.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.generator.Manual;
import io.lakesync.generator.pinot.LiveInstancesWithJarStatus;
import io.lakesync.pinot.state.PluginPresence;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The stalls that only hours can show. StallsIT causes the others. */
class StallCauseFinderTest {
  private static final long MOVED = Instant.parse("2030-01-01T00:00:30Z").toEpochMilli();
  private static final String EVERY_MINUTE = "0 * * * * ?";
  private static final MirrorStatus.Swap OPEN = new MirrorStatus.Swap("s", "7", 3, 1);

  @Test
  void aRunIsOverdueTenMinutesAfterItsScheduleFired() {
    assertThat(after(10, EVERY_MINUTE, null)).isEmpty();
    assertThat(after(11, EVERY_MINUTE, null))
        .singleElement()
        .matches(stall -> stall.cause().equals("RUN_OVERDUE"))
        .matches(stall -> stall.message().contains("due at 2030-01-01T00:01:00Z"));
  }

  @Test
  void noRunIsOverdueThatWasNeverDue() {
    for (String cron : List.of("", "no cron", "0 0 0 1 1 ? 2029", "0 0 0 1 6 ?")) {
      assertThat(after(10_000, cron, null)).isEmpty();
    }
  }

  @Test
  void anOpenSwapHasAnHourForEachStep() {
    assertThat(after(59, EVERY_MINUTE, OPEN)).isEmpty();
    assertThat(after(61, "", OPEN)).map(MirrorHealth.Finding::cause).containsExactly("SWAP_IDLE");
  }

  @Test
  void theManualExplainsEveryCauseAndState() {
    Manual page = Manual.page("operating.md");

    assertThat(page.rows("Cause").stream().flatMap(row -> row.names().stream()))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(
                    Stream.of(HealthCause.values()).map(HealthCause::name),
                    Stream.of("NULL_HANDLING_OFF"))
                .toList());
    assertThat(page.rows("State"))
        .map(row -> MirrorHealth.State.valueOf(row.names().get(0).toUpperCase(Locale.ROOT)))
        .containsExactlyInAnyOrder(MirrorHealth.State.values());
  }

  private static List<MirrorHealth.Finding> after(
      int minutes, String cron, MirrorStatus.@Nullable Swap swap) {
    long now = MOVED + Duration.ofMinutes(minutes).toMillis();
    MirrorStatus status =
        new MirrorStatus("t_OFFLINE", "Task", now, "6", MOVED, swap, null, 1, null, null, null);
    LiveInstancesWithJarStatus instances =
        new LiveInstancesWithJarStatus(
            List.of(
                new LiveInstancesWithJarStatus.Member(
                    "m", PluginPresence.Role.MINION, List.of("t"), false)));
    return new StallCauseFinder(
            status, new CronSchedule(cron), true, false, instances, "t", Optional.empty(), MOVED)
        .find();
  }
}
