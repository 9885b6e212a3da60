package io.lakesync.cli;

import io.lakesync.cli.pinot.DryRunWithDiskEstimate;
import io.lakesync.cli.text.DryRunFormatter;
import io.lakesync.cli.text.ProgressLine;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lakesync plan}. */
@Command(
    name = "plan",
    description = {
      "Show what a run would build, mask, drop and keep now.",
      "It changes nothing, and exits 1 if the run would fail."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class PlanCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "TABLE", description = "The Pinot table's name, or DATABASE.NAME.")
  String table;

  @Mixin ControllerAndOutputOptions options;

  @Override
  public Integer call() {
    DryRunWithDiskEstimate report;
    try (ProgressLine progress = new ProgressLine(spec.commandLine().getErr())) {
      progress.show("Listing the source's files");
      report = DryRunWithDiskEstimate.fetch(options.controller(), table.strip());
    }
    PrintWriter out = spec.commandLine().getOut();
    (options.json ? List.of(report.toJson()) : DryRunFormatter.lines(report)).forEach(out::println);
    return ExitCode.OK;
  }
}
