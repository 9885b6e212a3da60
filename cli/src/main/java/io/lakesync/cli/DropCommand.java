package io.lakesync.cli;

import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.pinot.MirrorDropper;
import io.lakesync.cli.text.TerminalTextFormatter;
import io.lakesync.core.Refusal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code lakesync drop}. */
@Command(
    name = "drop",
    description = {
      "Delete mirrors from Pinot: their tables, schemas, segments and state.",
      "The sources are not touched."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class DropCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin MirrorNameArguments mirrors;
  @Mixin ControllerOptions options;

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask first.")
  boolean yes;

  @Override
  public Integer call() throws InterruptedException, IOException {
    ControllerClient controller = options.controller();
    MirrorDropper dropper = new MirrorDropper(controller, mirrors.names(controller));
    if (!yes && !dropper.tables().isEmpty()) {
      confirm(dropper.tables(), controller);
    }
    return PerMirrorCommandRunner.runAndPrint(spec.commandLine(), dropper.tables(), dropper::drop);
  }

  private void confirm(List<String> tables, ControllerClient controller) throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    err.print(
        TerminalTextFormatter.withoutControlCharacters(
            "Drop %s from the Pinot at %s, with all rows there? The lake is not touched. [y/N] "
                .formatted(String.join(", ", tables), controller)));
    err.flush();
    String answer =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
    if (answer == null) {
      err.println();
    }
    if (answer == null || !answer.strip().matches("(?i)y|yes")) {
      throw new Refusal("Nothing was dropped. To drop without being asked, add --yes.");
    }
  }
}
