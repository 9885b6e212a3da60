package io.lakesync.cli.pinot;

import io.lakesync.core.Refusal;
import io.lakesync.core.wire.verify.VerificationReport;
import java.util.function.Consumer;

/** Has a controller verify a mirror, or order its repair. */
public record VerificationClient(ControllerClient controller, String table) {
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 1_000;

  /** How many looks in a row may find no minion alive. */
  private static final int MINION_PATIENCE = 12;

  /** Returns the report of a verification that has ended, and hands over every one before. */
  public VerificationReport run(Consumer<VerificationReport> watcher) throws InterruptedException {
    VerificationReport report = post("", "verify " + table);
    long pause = FIRST_PAUSE_MILLIS;
    int withoutMinion = 0;
    while (report.state() == VerificationReport.State.RUNNING) {
      watcher.accept(report);
      withoutMinion = controller.status(table).liveMinions() > 0 ? 0 : withoutMinion + 1;
      if (withoutMinion == MINION_PATIENCE) {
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

  /** The next run carries it out. */
  public void orderRepair(VerificationReport report) {
    post("/" + report.id() + "/repair", "repair " + table);
  }

  private VerificationReport post(String rest, String action) {
    return controller.read(
        controller.post(path(rest), ControllerClient.JSON.createObjectNode()),
        VerificationReport.class,
        action);
  }

  private String path(String rest) {
    return ControllerClient.mirrorPath(table, "verifications" + rest);
  }
}
