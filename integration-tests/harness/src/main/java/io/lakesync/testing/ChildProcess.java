package io.lakesync.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A process that a test started. It ends with this JVM at the latest. */
public final class ChildProcess implements AutoCloseable {
  /** Without it, loading many classes sets off one full garbage collection after another. */
  static final String ROOM_FOR_CLASSES = "-XX:MetaspaceSize=512m";

  /** For short-lived JVMs on few cores. */
  private static final List<String> QUICK_START =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseSerialGC",
          "-XX:+DisplayVMOutputToStderr",
          ROOM_FOR_CLASSES);

  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Process process;
  private final Path errors;
  private final BufferedReader output;

  private ChildProcess(Process process, Path errors) {
    this.process = process;
    this.errors = errors;
    this.output = process.inputReader(UTF_8);
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** Starts a command in a folder, where its standard error goes to {@code stderr.log}. */
  public static ChildProcess start(
      Path folder, Map<String, String> environment, List<String> command) {
    Path errors = folder.resolve("stderr.log");
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(errors.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
    builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    builder.environment().put("AWS_CONFIG_FILE", folder.resolve("absent").toString());
    builder.environment().put("AWS_SHARED_CREDENTIALS_FILE", folder.resolve("absent").toString());
    builder.environment().putAll(environment);
    return new ChildProcess(Unchecked.get(builder::start), errors);
  }

  /** The start of a command that runs this JDK with its temporary files in the folder. */
  public static List<String> java(Path folder, String heap, String classPath) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(QUICK_START);
    command.addAll(List.of("-Xmx" + heap, "-Djava.io.tmpdir=" + folder, "-cp", classPath));
    return command;
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  public void writeLine(String line) {
    BufferedWriter input = process.outputWriter(UTF_8);
    Unchecked.run(() -> input.append(line).append('\n').flush());
  }

  /** The next line of standard output. A process that stays silent too long is ended. */
  public String readLine() {
    CompletableFuture<Void> deadline =
        CompletableFuture.runAsync(
            this::close, CompletableFuture.delayedExecutor(PATIENCE.toSeconds(), TimeUnit.SECONDS));
    String line = Unchecked.get(output::readLine);
    deadline.cancel(false);
    if (line == null) {
      throw new IllegalStateException("The process ended or fell silent. See " + errors);
    }
    return line;
  }

  /** Waits for the process to end by itself. */
  public Outcome outcome() {
    FutureTask<String> printed =
        new FutureTask<>(() -> output.lines().collect(Collectors.joining("\n")));
    new Thread(printed).start();
    if (!Unchecked.get(() -> process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))) {
      close();
      throw new IllegalStateException("The process did not end. See " + errors);
    }
    return new Outcome(
        process.exitValue(),
        Unchecked.get(printed::get),
        Unchecked.get(() -> Files.readString(errors)));
  }

  /** Kills the process and those that it started. */
  @Override
  public void close() {
    // The id of a process that has ended may be another's by now.
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
    }
  }

  /** How a process ended, and what it printed. */
  public record Outcome(int exit, String out, String err) {}
}
