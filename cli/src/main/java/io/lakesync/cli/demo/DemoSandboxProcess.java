package io.lakesync.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.core.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The demo's sandbox, run as a child process that ends when this process does. */
public final class DemoSandboxProcess implements AutoCloseable {
  private static final Pattern READY = Pattern.compile(".* ready .* (http://\\S+) Log: (.*)");

  private final Process process;
  private final String console;
  private final Path log;

  private DemoSandboxProcess(Process process, String console, Path log) {
    this.process = process;
    this.console = console;
    this.log = log;
  }

  /** Starts a sandbox on a free port, and waits until it is ready. */
  public static DemoSandboxProcess start() throws IOException {
    Path launcher = Path.of(System.getProperty("lakesync.home"), "bin", "lakesync");
    Process process =
        new ProcessBuilder(launcher.toString(), "sandbox", "--port", "0")
            .redirectErrorStream(true)
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process)));
    List<String> output = new ArrayList<>();
    for (String line; (line = process.inputReader(UTF_8).readLine()) != null; output.add(line)) {
      Matcher ready = READY.matcher(line);
      if (ready.matches()) {
        return new DemoSandboxProcess(process, ready.group(1), Path.of(ready.group(2)));
      }
    }
    throw new Refusal(
        ("The sandbox ended before it was ready. " + String.join(" ", output)).strip());
  }

  public String console() {
    return console;
  }

  public ControllerClient controller() {
    return ControllerClient.at(console);
  }

  /** A folder that the sandbox removes as it ends, even if this process is killed. */
  public Path folder() {
    return log.resolveSibling("lake");
  }

  @Override
  public void close() {
    stop(process);
  }

  private static void stop(Process process) {
    process.destroy();
    process.onExit().join();
  }
}
