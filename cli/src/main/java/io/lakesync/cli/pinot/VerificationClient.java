package io.lakesync.cli.pinot;

import io.lakesync.core.Refusal;
import io.lakesync.core.wire.verify.VerificationReport;
import java.util.function.Consumer;

/** Asks a controller to verify a mirror, or to repair it. */
public record VerificationClient(ControllerClient controller, String table) {
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 1_000;

  /** How many polls in a row may find no live minion. */
  private static final int MAX_POLLS_WITHOUT_MINION = 12;

  /**
   * Starts a verification and returns its final report. The watcher gets each report before that.
   */
  public VerificationReport run(Consumer<VerificationReport> watcher) throws InterruptedException {
    VerificationReport report = post("", "verify " + table);
    long pause = FIRST_PAUSE_MILLIS;
    int withoutMinion = 0;
    while (report.state() == VerificationReport.State.RUNNING) {
      watcher.accept(report);
      withoutMinion = controller.status(table).liveMinions() > 0 ? 0 : withoutMinion + 1;
      if (withoutMinion == MAX_POLLS_WITHOUT_MINION) {
        throw new Refusal(
            table
                + ": no minion is alive to check its segments. Start a Pinot minion, with the"
                + " table's minionInstanceTag if it has one.");
      }
      Thread.sleep(pause);
      pause = Math.min(pause + pause / 4, LONGEST_PAUSE_MILLIS);
      report =
          controller.ask(path("/" + report.id()), VerificationReport.class, "report on " + table);
    }
    return report;
  }

  /** Marks the segments that differ, for the next run to rebuild. */
  public void orderRepair(VerificationReport report) {
    post("/" + report.id() + "/repair", "repair " + table);
  }

  private VerificationReport post(String rest, String action) {
    return controller.read(
        controller.post(path(rest), CliJson.MAPPER.createObjectNode()),
        VerificationReport.class,
        action);
  }

  private String path(String rest) {
    return ControllerClient.mirrorPath(table, "verifications" + rest);
  }
}
