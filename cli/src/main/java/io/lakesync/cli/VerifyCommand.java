package io.lakesync.cli;

import io.lakesync.cli.pinot.CliJson;
import io.lakesync.cli.pinot.SyncRunner;
import io.lakesync.cli.pinot.VerificationClient;
import io.lakesync.cli.text.ProgressLine;
import io.lakesync.cli.text.VerificationFormatter;
import io.lakesync.core.wire.verify.VerificationReport;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lakesync verify}. */
@Command(
    name = "verify",
    description = {
      "Compare a mirror's values with its source's, at the snapshot that it shows.",
      "Exits 0 only if every online copy of every segment matches."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class VerifyCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "TABLE", description = "The Pinot table's name, or DATABASE.NAME.")
  String table;

  @Option(
      names = "--repair",
      description = "Rebuild the segments that differ in one swap, and verify again.")
  boolean repair;

  @Mixin ControllerAndOutputOptions options;

  /**
   * What {@code --json} prints.
   *
   * @param repaired the earlier verification that led to a repair, if there was one
   */
  record JsonOutput(VerificationReport verification, @Nullable VerificationReport repaired) {}

  @Override
  public Integer call() throws InterruptedException {
    VerificationClient client = new VerificationClient(options.controller(), table.strip());
    JsonOutput result = new JsonOutput(verify(client), null);
    if (result.verification.state() == VerificationReport.State.DIFFERENT) {
      if (repair) {
        rebuild(client, result.verification);
        result = new JsonOutput(verify(client), result.verification);
      } else {
        say("To rebuild what differs, run this again with --repair.");
      }
    }
    if (options.json) {
      spec.commandLine().getOut().println(CliJson.pretty(result));
    }
    boolean matches = result.verification.state() == VerificationReport.State.MATCH;
    return matches ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private VerificationReport verify(VerificationClient client) throws InterruptedException {
    VerificationReport report;
    try (ProgressLine progress = new ProgressLine(spec.commandLine().getErr())) {
      progress.show("Listing the source's files");
      report =
          client.run(
              now ->
                  progress.show(
                      now.checked(), now.segments(), "segments of snapshot " + now.snapshot()));
    }
    VerificationFormatter.lines(report).forEach(this::say);
    return report;
  }

  private void rebuild(VerificationClient client, VerificationReport report)
      throws InterruptedException {
    client.orderRepair(report);
    say(client.table() + ": rebuilding what differs.");
    try (ProgressLine progress = new ProgressLine(spec.commandLine().getErr())) {
      new SyncRunner(client.controller(), client.table(), line -> {})
          .run(now -> SyncCommand.show(now, progress));
    }
  }

  private void say(String line) {
    if (!options.json) {
      spec.commandLine().getOut().println(line);
    }
  }
}
