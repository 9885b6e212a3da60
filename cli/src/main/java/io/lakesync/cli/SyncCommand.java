package io.lakesync.cli;

import io.lakesync.cli.pinot.Controller;
import io.lakesync.cli.pinot.Sync;
import io.lakesync.cli.text.ProgressLine;
import io.lakesync.common.status.MirrorStatus;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lakesync sync}. */
@Command(
    name = "sync",
    description = {
      "Sync a mirror now, and wait for it.",
      "Exits 0 once queries see the snapshot that was latest when it began."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class SyncCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "TABLE", description = "The Pinot table's name, or DATABASE.NAME.")
  String table;

  @Mixin ControllerOptions options;

  @Override
  public Integer call() throws InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    String name = table.strip();
    Consumer<String> lines = options.json || ProgressLine.onTerminal() ? line -> {} : out::println;
    MirrorStatus status;
    try (ProgressLine progress = new ProgressLine(spec.commandLine().getErr())) {
      status = new Sync(options.controller(), name, lines).run(now -> show(now, progress));
    }
    out.println(
        options.json
            ? Controller.pretty(status)
            : name + ": queries see snapshot " + status.snapshot() + ".");
    return ExitCode.OK;
  }

  static void show(MirrorStatus status, ProgressLine progress) {
    MirrorStatus.Swap swap = status.swap();
    if (swap == null) {
      progress.show("Waiting for a run");
    } else {
      progress.show(swap.uploaded(), swap.segments(), "segments of snapshot " + swap.snapshot());
    }
  }
}
