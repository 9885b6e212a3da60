package io.lakesync.cli;

import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.pinot.PauseAndRebuildClient;
import io.lakesync.core.wire.status.MirrorStatus;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code lakesync pause}. */
@Command(
    name = "pause",
    description = {
      "Stop mirrors from taking newer snapshots.",
      "Queries go on, and masked rows are still erased in time."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class PauseCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin MirrorNameArguments mirrors;
  @Mixin ControllerOptions options;

  @Override
  public Integer call() throws InterruptedException {
    ControllerClient controller = options.controller();
    return PerMirrorCommandRunner.runAndPrint(
        spec.commandLine(),
        mirrors.names(controller),
        table -> "paused. " + describe(new PauseAndRebuildClient(controller, table).pause()));
  }

  private static String describe(MirrorStatus status) {
    if (status.swap() != null) {
      return "The swap to snapshot %s is under way, and may still commit."
          .formatted(status.swap().snapshot());
    }
    return status.snapshot() != null
        ? "Queries see snapshot %s.".formatted(status.snapshot())
        : "It has no snapshot yet.";
  }
}
