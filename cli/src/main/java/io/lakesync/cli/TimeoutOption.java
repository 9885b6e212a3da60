package io.lakesync.cli;

import io.lakesync.core.mirror.settings.DurationParser;
import java.time.Duration;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The option {@code --timeout}, which limits how long a command waits for mirrors. */
@SuppressWarnings("NullAway.Init") // Picocli sets the required fields.
final class TimeoutOption {
  private static final Duration LONGEST = Duration.ofDays(365);

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  private String typed = "";
  private Duration duration = PerMirrorCommandRunner.NO_TIMEOUT;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "Fail after this long, such as 90s or 10m. By default there is no limit.")
  void set(String text) {
    typed = text.strip();
    duration =
        DurationParser.parse(typed)
            .filter(time -> !time.isZero() && time.compareTo(LONGEST) <= 0)
            .orElseThrow(
                () ->
                    new ParameterException(
                        command.commandLine(),
                        "--timeout takes a time of up to 365d, with its unit, such as 90s or 10m"));
  }

  Duration duration() {
    return duration;
  }

  /** The error for a mirror that the command has stopped waiting for. */
  String expiredFor(String table, String goal) {
    return "%s: timed out after %s, before %s. The cluster goes on with what it has begun; lakesync status shows how far it is."
        .formatted(table, typed, goal);
  }
}
