package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.StartsEarly;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(value = OS.LINUX, disabledReason = "It finds the listeners in /proc.")
@StartsEarly
class DemoIT {
  private static final int ROLES = 5;

  @Test
  void theDemoShowsAnswersFollowingPrintsTheConsoleAndListensOnLoopbackOnly() throws IOException {
    Map<String, InetAddress> listeners = new HashMap<>();
    Set<ProcessHandle> started = new HashSet<>();
    StringBuilder shown = new StringBuilder();
    try (ChildProcess demo = Cli.start(Checkout.folder("demo"), "1g", Map.of(), List.of("demo"))) {
      String line = demo.readLine();
      for (; !line.startsWith("Query console"); line = demo.readLine()) {
        shown.append(line.strip().replaceAll(" +", " ")).append('\n');
        listeners.putAll(Listeners.of(demo.handle()));
        demo.handle().descendants().forEach(started::add);
      }
      assertThat(line).matches("Query console: http://127\\.0\\.0\\.1:\\d+/.*");
      ChildProcess.Outcome outcome = demo.outcome();
      assertThat(outcome.err()).isEmpty();
      assertThat(outcome.exit()).isZero();
    }

    assertThat(Stream.of(shown.toString().split("Delta version ", -1)).skip(1).map(DemoIT::orders))
        .containsExactly(
            "1 placed, 2 placed, 3 placed",
            "1 placed, 2 placed, 3 placed, 4 placed, 5 placed",
            "1 placed, 2 shipped, 3 placed, 4 placed, 5 placed",
            "1 placed, 2 shipped, 3 placed, 5 placed");
    assertThat(listeners.values())
        .hasSizeGreaterThanOrEqualTo(ROLES)
        .allMatch(InetAddress::isLoopbackAddress);
    assertThat(started).isNotEmpty().noneMatch(ProcessHandle::isAlive);
  }

  /** The id and status in each row of a printed answer. */
  private static String orders(String answer) {
    return Pattern.compile("(?m)^(\\d+) \\w+ (\\w+) [\\d.]+$")
        .matcher(answer)
        .results()
        .map(row -> row.group(1) + " " + row.group(2))
        .collect(Collectors.joining(", "));
  }
}
