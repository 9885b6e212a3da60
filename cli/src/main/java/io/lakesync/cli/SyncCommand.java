package io.lakesync.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.cli.pinot.CliJson;
import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.pinot.SyncResult;
import io.lakesync.cli.pinot.SyncRunner;
import io.lakesync.cli.pinot.SyncUntilSnapshotRunner;
import io.lakesync.cli.text.ProgressLine;
import io.lakesync.cli.text.TerminalTextFormatter;
import io.lakesync.cli.units.LoadRateFormatter;
import io.lakesync.core.wire.status.MirrorStatus;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code lakesync sync}. */
@Command(
    name = "sync",
    description = {
      "Sync mirrors now, and wait for them.",
      "Exits 0 once queries see the snapshot that was latest when it began, and 3 if"
          + " lakesync.snapshot holds a mirror back from that."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class SyncCommand implements Callable<Integer> {
  private static final int HELD_BACK = 3;

  @Spec CommandSpec spec;
  @Mixin MirrorNameArguments mirrors;

  @Option(
      names = "--snapshot",
      paramLabel = "N",
      description =
          "Wait until queries see this Delta version, Hudi instant or Iceberg snapshot, or a later"
              + " one.")
  @Nullable String snapshot;

  @Mixin TimeoutOption timeout;
  @Mixin ControllerAndOutputOptions options;

  private final Map<String, SyncResult> results = new ConcurrentHashMap<>();

  @Override
  public Integer call() throws InterruptedException {
    Optional<String> wanted = Optional.ofNullable(snapshot).map(String::strip);
    if (wanted.filter(id -> !id.matches("-?\\d{1,20}")).isPresent()) {
      throw new ParameterException(
          spec.commandLine(),
          "--snapshot takes the number of a Delta version, a Hudi instant or an Iceberg snapshot");
    }
    ControllerClient controller = options.controller();
    List<String> names = mirrors.names(controller);
    String goal = wanted.map("queries saw snapshot %s"::formatted).orElse("it caught up");
    int code =
        new PerMirrorCommandRunner(spec.commandLine().getErr())
            .run(
                names,
                name -> report(name, sync(controller, name, wanted)),
                timeout.duration(),
                name -> timeout.expiredFor(name, goal));
    if (options.json) {
      List<ObjectNode> json =
          names.stream()
              .map(results::get)
              .filter(Objects::nonNull)
              .map(SyncResult::toJson)
              .toList();
      (mirrors.isOneName() ? json : List.of(json))
          .forEach(value -> spec.commandLine().getOut().println(CliJson.pretty(value)));
    }
    return code;
  }

  private SyncResult sync(ControllerClient controller, String name, Optional<String> wanted)
      throws InterruptedException {
    // A bar that is redrawn in place has room for only one mirror.
    boolean bar = mirrors.isOneName() && ProgressLine.onTerminal();
    Consumer<String> lines =
        options.json || bar ? line -> {} : spec.commandLine().getOut()::println;
    try (ProgressLine progress =
        new ProgressLine(
            bar ? spec.commandLine().getErr() : new PrintWriter(Writer.nullWriter()))) {
      Consumer<MirrorStatus> watcher = now -> show(now, progress);
      return wanted.isPresent()
          ? new SyncUntilSnapshotRunner(controller, name, wanted.get(), lines).await(watcher)
          : SyncResult.of(controller, name, new SyncRunner(controller, name, lines).run(watcher));
    }
  }

  private int report(String name, SyncResult result) {
    results.put(name, result);
    if (!options.json) {
      spec.commandLine()
          .getOut()
          .println(name + ": queries see snapshot " + result.status().snapshot() + ".");
    }
    if (!result.heldBack()) {
      return ExitCode.OK;
    }
    spec.commandLine()
        .getErr()
        .println(TerminalTextFormatter.withoutControlCharacters(name + ": " + whyHeldBack(result)));
    return HELD_BACK;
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
      progress.show(
          swap.uploaded(),
          swap.segments(),
          "segments of snapshot " + swap.snapshot() + LoadRateFormatter.suffix(swap));
    }
  }
}
