package io.lakesync.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.util.List;

/**
 * The sandbox's entry point. Start it with {@code bin/lakesync sandbox}, which supplies the class
 * path and the JVM options that Pinot needs. It exits without shutting Pinot down, which Pinot
 * recovers from as from a crash.
 */
public final class SandboxMain {
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  // The launcher names the parent, which may have ended before this JVM could ask.
  private final long parent = Long.getLong("lakesync.parent", currentParent());

  private SandboxMain() {}

  public static void main(String[] arguments) {
    System.exit(new SandboxMain().run(List.of(arguments)));
  }

  private int run(List<String> arguments) {
    if (arguments.contains("--help") || arguments.contains("-h")) {
      out.print(SandboxOptions.USAGE);
      return 0;
    }
    try {
      SandboxOptions options = SandboxOptions.parse(arguments);
      serve(options, prepare(options));
      return 0;
    } catch (SandboxStartException e) {
      err.println(e.getMessage());
      return 1;
    }
  }

  private SandboxFolder prepare(SandboxOptions options) {
    try {
      SandboxFolder folder = new SandboxFolder(options);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> release(folder)));
      // Pinot's libraries log in several ways, all of which end in these two streams.
      PrintStream log =
          new PrintStream(new FileOutputStream(folder.log().toFile(), true), true, UTF_8);
      System.setOut(log);
      System.setErr(log);
      System.setProperty("log4j.configurationFile", "io/lakesync/sandbox/log4j2.xml");
      System.setProperty(
          "java.io.tmpdir", Files.createDirectories(folder.resolve("tmp")).toString());
      return folder;
    } catch (IOException e) {
      throw new SandboxStartException(
          "The sandbox cannot write to %s. Choose another folder with --dir."
              .formatted(e.getMessage()),
          e);
    }
  }

  private void serve(SandboxOptions options, SandboxFolder folder) {
    Thread watch = new Thread(this::exitWithParent, "parent-watch");
    watch.start();
    ClusterStarter cluster = new ClusterStarter();
    try {
      String address = cluster.start(options, folder);
      out.println("Pinot is ready for use. " + address + " Log: " + folder.log());
      cluster.statusPage().ifPresent(page -> out.println("Status page: " + page));
      watch.join();
    } catch (SandboxStartException e) {
      throw e;
    } catch (Exception | LinkageError e) {
      e.printStackTrace(System.err);
      String log =
          folder.temporary() ? "Run it with --dir to keep the log." : "See " + folder.log() + ".";
      throw new SandboxStartException("Pinot did not start: " + rootCause(e) + ". " + log, e);
    } finally {
      Reference.reachabilityFence(cluster);
    }
  }

  /**
   * Exits when the parent process changes, which detects its death sooner and more reliably than
   * waiting on it.
   */
  private void exitWithParent() {
    try {
      while (currentParent() == parent) {
        Thread.sleep(250);
      }
      System.exit(0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static long currentParent() {
    return ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(0L);
  }

  private void release(SandboxFolder folder) {
    try {
      folder.close();
    } catch (IOException e) {
      err.println("The sandbox could not remove " + e.getMessage() + ".");
    }
  }

  private static Throwable rootCause(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure : rootCause(cause);
  }
}
