package io.lakesync.cli;

import io.lakesync.cli.apply.FolderApplier;
import io.lakesync.cli.pinot.ControllerClient;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lakesync apply}. */
@Command(
    name = "apply",
    description = {
      "Create or change mirrors to match the files that init --out wrote.",
      "It checks every file and shows the difference first. It never asks, and drops no table."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class ApplyCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "The folder of *.schema.json and *.table.json.")
  Path folder;

  @Option(
      names = "--controller",
      required = true,
      paramLabel = "URL",
      description = "Pinot's controller, such as localhost:9000.")
  String address;

  @Option(names = "--dry-run", description = "Check and show the difference, but change nothing.")
  boolean dryRun;

  @Mixin LoginAndTlsOptions login;

  @Override
  public Integer call() {
    CommandLine line = spec.commandLine();
    ControllerClient controller = ControllerClient.at(address).with(login.login());
    boolean applied =
        new FolderApplier(controller, line.getOut(), line.getErr()).apply(folder, dryRun);
    return applied ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
