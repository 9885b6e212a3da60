package io.lakesync.cli;

import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.pinot.PauseAndRebuildClient;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code lakesync resume}. */
@Command(name = "resume", description = "Let paused mirrors follow their sources again.")
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class ResumeCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin MirrorNameArguments mirrors;
  @Mixin ControllerOptions options;

  @Override
  public Integer call() throws InterruptedException {
    ControllerClient controller = options.controller();
    return PerMirrorCommandRunner.runAndPrint(
        spec.commandLine(),
        mirrors.names(controller),
        table -> {
          new PauseAndRebuildClient(controller, table).resume();
          return "resumed.";
        });
  }
}
