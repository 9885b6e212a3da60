package io.lakesync.benchmarks;

import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import java.util.Locale;

/**
 * Times commits to a mirror at replication 2 until a query shows them: first with both servers, and
 * then after one was killed and its ZooKeeper session has ended.
 */
public final class ReplicaBenchmark {
  private static final int WARM_UP = 10;
  private static final int COMMITS = 30;

  private ReplicaBenchmark() {}

  public static void main(String[] arguments) {
    try (Sandbox cluster = Sandbox.start("1500m", "--port", "0");
        Sandbox second =
            Sandbox.start("512m", "--roles", "server", "--zookeeper", cluster.zookeeper());
        S3Front front = S3Server.shared().front()) {
      System.out.println("The cluster's log is " + cluster.log());
      AppendedTableWithMirror table =
          new AppendedTableWithMirror(
              cluster.pinot(),
              S3Server.shared().newBucket() + "/replicated",
              front,
              definition ->
                  definition
                      .set("schedule", "* * * * * ?")
                      .configure("/segmentsConfig", "{\"replication\": \"2\"}"));
      table.timeCommits("warming up", WARM_UP);
      Eventually.holds("both servers serve", () -> servers(table.mirror) == 2);
      double[] both = table.timeCommits("both replicas", COMMITS);

      second.handle().destroyForcibly();
      Eventually.holds("Pinot has noticed the death", () -> servers(table.mirror) == 1);
      double[] one = table.timeCommits("one replica dead", COMMITS);
      System.out.printf(Locale.ROOT, "ratio replicas %.2f%n", one[COMMITS / 2] / both[COMMITS / 2]);
    }
  }

  /** How many servers the table's external view lists. */
  private static long servers(Mirror mirror) {
    return mirror
        .pinot()
        .get("/tables/" + mirror.name() + "/externalview")
        .get("OFFLINE")
        .valueStream()
        .flatMap(replicas -> replicas.propertyStream().map(replica -> replica.getKey()))
        .distinct()
        .count();
  }
}
