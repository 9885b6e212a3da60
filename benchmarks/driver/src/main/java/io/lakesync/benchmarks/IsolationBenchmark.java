package io.lakesync.benchmarks;

import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Times a healthy mirror's commits until a query shows them: first as usual, and then from the
 * moment when eight other sources fall silent and a ninth's data read hangs. All ten share one
 * minion, one bucket and one S3 client.
 */
public final class IsolationBenchmark {
  private static final int SILENT_SOURCES = 8;
  private static final int WARM_UP = 5;

  private final Pinot pinot;
  private final S3Server s3 = S3Server.shared();
  private final S3Front front = s3.front();
  private final String bucket = s3.newBucket();

  private IsolationBenchmark(Pinot pinot) {
    this.pinot = pinot;
  }

  public static void main(String[] arguments) {
    int commits = arguments.length == 0 ? 20 : Integer.parseInt(arguments[0]);
    try (Sandbox sandbox = Sandbox.start("1500m", "--port", "0")) {
      System.out.println("The cluster's log is " + sandbox.log());
      new IsolationBenchmark(sandbox.pinot()).run(commits);
    }
  }

  private void run(int commits) {
    AppendedTableWithMirror healthy = table("healthy", "* * * * * ?");
    AppendedTableWithMirror hung = table("hung", "0/5 * * * * ?");
    List<AppendedTableWithMirror> silent =
        IntStream.range(0, SILENT_SOURCES)
            .mapToObj(i -> table("silent" + i, "0/5 * * * * ?"))
            .toList();
    healthy.timeCommits("warming up", WARM_UP);
    double[] usual = healthy.timeCommits("usual", commits);

    try (S3Front.Injection fault =
        front.inject(S3Front.Fault.HANG, Integer.MAX_VALUE, IsolationBenchmark::hangs)) {
      hung.append();
      hung.mirror.trigger();
      // Trigger them by hand too, as an orchestrator would.
      silent.forEach(table -> new Thread(table.mirror::trigger).start());
      double[] troubled = healthy.timeCommits("beside the trouble", commits);

      ChildProcess.Outcome status = Cli.run(pinot, "status", "--wait", "3");
      System.out.printf(Locale.ROOT, "%s%n%d requests hung%n", status.out(), fault.hits());
      System.out.printf(
          Locale.ROOT,
          "ratio isolation-slowest %.2f%nratio isolation %.2f%n",
          troubled[commits - 1] / usual[commits - 1],
          troubled[commits / 2] / usual[commits / 2]);
    }
  }

  private static boolean hangs(S3Request request) {
    String key = request.key();
    return key.startsWith("silent") || (key.startsWith("hung/") && key.endsWith(".parquet"));
  }

  private AppendedTableWithMirror table(String name, String schedule) {
    return new AppendedTableWithMirror(
        pinot, bucket + "/" + name, front, d -> d.set("schedule", schedule));
  }
}
