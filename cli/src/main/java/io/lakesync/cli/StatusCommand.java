package io.lakesync.cli;

import io.lakesync.cli.pinot.MultiMirrorHealthReport;
import io.lakesync.cli.text.ProgressLine;
import io.lakesync.cli.text.StatusFormatter;
import io.lakesync.core.Refusal;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lakesync status}. */
@Command(
    name = "status",
    description = {
      "Show how far behind each mirror is, and why.",
      "Exits 1 if one is unavailable, failing or stalled, but not for lag alone."
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class StatusCommand implements Callable<Integer> {
  private static final int LONGEST_WAIT = 300;

  @Spec CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "TABLE",
      description = "The Pinot table's name, or DATABASE.NAME. By default, every mirror.")
  @Nullable String table;

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      defaultValue = "15",
      description = "How long to wait for a source: ${DEFAULT-VALUE} by default.")
  int waitSeconds;

  @Mixin ControllerAndOutputOptions options;

  @Override
  public Integer call() throws InterruptedException {
    if (waitSeconds < 1 || waitSeconds > LONGEST_WAIT) {
      throw new ParameterException(spec.commandLine(), "--wait takes 1 to " + LONGEST_WAIT);
    }
    MultiMirrorHealthReport cluster;
    try (ProgressLine progress = new ProgressLine(spec.commandLine().getErr())) {
      cluster =
          MultiMirrorHealthReport.fetch(
              options.controller(),
              Optional.ofNullable(table).map(String::strip),
              waitSeconds,
              (done, all) -> progress.show(done, all, "mirrors checked"));
    }
    PrintWriter out = spec.commandLine().getOut();
    (options.json ? List.of(cluster.toJson()) : StatusFormatter.lines(cluster))
        .forEach(out::println);
    List<String> troubled = cluster.needingAttention();
    if (!troubled.isEmpty()) {
      throw new Refusal(
          String.join(", ", troubled)
              + (troubled.size() == 1 ? " needs" : " need")
              + " attention.");
    }
    return ExitCode.OK;
  }
}
