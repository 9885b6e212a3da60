package io.lakesync.cli;

import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.pinot.PauseAndRebuildClient;
import io.lakesync.cli.pinot.SyncRunner;
import io.lakesync.core.wire.status.MirrorStatus;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code lakesync rebuild}. */
@Command(
    name = "rebuild",
    description = {
      "Rebuild every segment of mirrors from their sources, and wait for it.",
      "Queries see the old segments until all the new ones are ready."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class RebuildCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin MirrorNameArguments mirrors;
  @Mixin ControllerOptions options;
  @Mixin TimeoutOption timeout;

  @Override
  public Integer call() throws InterruptedException {
    ControllerClient controller = options.controller();
    return new PerMirrorCommandRunner(spec.commandLine().getErr())
        .run(
            mirrors.names(controller),
            table -> rebuild(controller, table),
            timeout.duration(),
            table -> timeout.expiredFor(table, "it was rebuilt"));
  }

  private int rebuild(ControllerClient controller, String table) throws InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    new PauseAndRebuildClient(controller, table).rebuild();
    MirrorStatus status = new SyncRunner(controller, table, out::println).run();
    out.println("%s: rebuilt. Queries see snapshot %s.".formatted(table, status.snapshot()));
    return ExitCode.OK;
  }
}
