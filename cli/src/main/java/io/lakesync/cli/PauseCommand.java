package io.lakesync.cli;

import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.pinot.PauseAndRebuildClient;
import io.lakesync.core.wire.status.MirrorStatus;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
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
    return new PerMirrorCommandRunner(spec.commandLine().getErr())
        .run(mirrors.names(controller), table -> pause(controller, table));
  }

  private int pause(ControllerClient controller, String table) {
    MirrorStatus status = new PauseAndRebuildClient(controller, table).pause();
    String state;
    if (status.swap() != null) {
      state =
          "The swap to snapshot %s is under way, and may still commit."
              .formatted(status.swap().snapshot());
    } else if (status.snapshot() != null) {
      state = "Queries see snapshot %s.".formatted(status.snapshot());
    } else {
      state = "It has no snapshot yet.";
    }
    spec.commandLine().getOut().println(table + ": paused. " + state);
    return ExitCode.OK;
  }
}
