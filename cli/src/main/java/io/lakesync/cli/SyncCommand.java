package io.lakesync.cli;

import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.pinot.SyncResult;
import io.lakesync.cli.pinot.SyncRunner;
import io.lakesync.cli.text.ProgressLine;
import io.lakesync.cli.text.TerminalTextFormatter;
import io.lakesync.core.wire.status.MirrorStatus;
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
      "Exits 0 once queries see the snapshot that was latest when it began, and 3 if"
          + " lakesync.snapshot holds the mirror back from that."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class SyncCommand implements Callable<Integer> {
  private static final int HELD_BACK = 3;

  @Spec CommandSpec spec;

  @Parameters(paramLabel = "TABLE", description = "The Pinot table's name, or DATABASE.NAME.")
  String table;

  @Mixin ControllerAndOutputOptions options;

  @Override
  public Integer call() throws InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    String name = table.strip();
    Consumer<String> lines = options.json || ProgressLine.onTerminal() ? line -> {} : out::println;
    ControllerClient controller = options.controller();
    SyncResult result;
    try (ProgressLine progress = new ProgressLine(spec.commandLine().getErr())) {
      MirrorStatus status = new SyncRunner(controller, name, lines).run(now -> show(now, progress));
      result = SyncResult.of(controller, name, status);
    }
    out.println(
        options.json
            ? result.toJson()
            : name + ": queries see snapshot " + result.status().snapshot() + ".");
    if (result.heldBack()) {
      spec.commandLine()
          .getErr()
          .println(
              TerminalTextFormatter.withoutControlCharacters(name + ": " + whyHeldBack(result)));
      return HELD_BACK;
    }
    return ExitCode.OK;
  }

  private static String whyHeldBack(SyncResult result) {
    String latest =
        result.source() == null ? "cannot be read, so it may be behind" : "is " + result.source();
    return "lakesync.snapshot pins the mirror to %s, and the source's latest snapshot %s. Remove the setting to follow the source."
        .formatted(result.status().pin(), latest);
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
