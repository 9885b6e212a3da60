package io.lakesync.cli;

import io.lakesync.cli.text.TerminalTextFormatter;
import io.lakesync.core.Refusal;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;

/**
 * Runs a command's work for all its mirrors at once, so that none waits for another's load to end.
 * One mirror's failure stops no other.
 */
record PerMirrorCommandRunner(PrintWriter err) {
  static final Duration NO_TIMEOUT = Duration.ofNanos(Long.MAX_VALUE / 2);

  /** A command's work for one mirror, which returns an exit code. */
  interface MirrorWork {
    int run(String table) throws InterruptedException;
  }

  /** A command's work for one mirror, which says what it has done. */
  interface DescribedWork {
    String run(String table) throws InterruptedException;
  }

  /** Runs the work, and prints a line of {@code TABLE: what was done} for each mirror. */
  static int runAndPrint(CommandLine command, List<String> tables, DescribedWork work)
      throws InterruptedException {
    return new PerMirrorCommandRunner(command.getErr())
        .run(
            tables,
            table -> {
              command.getOut().println(table + ": " + work.run(table));
              return ExitCode.OK;
            });
  }

  int run(List<String> tables, MirrorWork work) throws InterruptedException {
    return run(tables, work, NO_TIMEOUT, table -> "");
  }

  /**
   * Prints each failure. Returns 1 if there was any, and otherwise the highest exit code.
   *
   * @param late the error for a mirror whose work outlasts the timeout
   */
  int run(List<String> tables, MirrorWork work, Duration timeout, Function<String, String> late)
      throws InterruptedException {
    List<Callable<Integer>> calls =
        tables.stream().<Callable<Integer>>map(table -> () -> reporting(work, table)).toList();
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Future<Integer>> results =
          threads.invokeAll(calls, timeout.toNanos(), TimeUnit.NANOSECONDS);
      boolean failed = false;
      int highest = ExitCode.OK;
      for (int i = 0; i < results.size(); i++) {
        Future<Integer> result = results.get(i);
        int code =
            result.isCancelled() ? fail(new Refusal(late.apply(tables.get(i)))) : result.get();
        failed |= code == ExitCode.SOFTWARE;
        highest = Math.max(highest, code);
      }
      return failed ? ExitCode.SOFTWARE : highest;
    } catch (ExecutionException e) {
      return fail(e);
    } finally {
      threads.shutdownNow();
    }
  }

  private int reporting(MirrorWork work, String table) throws InterruptedException {
    try {
      return work.run(table);
    } catch (RuntimeException e) {
      // What the timeout has interrupted is reported as late.
      return Thread.currentThread().isInterrupted() ? ExitCode.SOFTWARE : fail(e);
    }
  }

  private int fail(Exception failure) {
    err.println(TerminalTextFormatter.failure(failure));
    return ExitCode.SOFTWARE;
  }
}
