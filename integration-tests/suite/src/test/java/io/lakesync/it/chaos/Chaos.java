package io.lakesync.it.chaos;

import static java.util.Objects.requireNonNull;

import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The chaos command: breaks a cluster again and again under a changing source and a client. */
public final class Chaos {
  private static final String USAGE =
      """
      Usage: integration-tests/chaos [--faults N] [--seed S] [--only servers,brokers]
      Kills and pauses Pinot's processes, spoils S3 requests, and saves, reloads and
      rebalances the table, while a mirror follows a changing source. With PINOT_HOME
      set, runs that Pinot and asks both query engines. Exits with 1 on a wrong answer,
      if under 90% of the answers are complete, or if the mirror stays behind. On Pinot
      1.3 and newer, also if no mask was used, or if an unused base or row map remains.
        --faults N    How many faults: 200 by default.
        --seed S      Decides the faults and the commits, though not their timing.
        --only KINDS  Draws only from these: controllers, brokers, servers, minions,
                      s3, table (saves and reloads), placement (rebalances).
      """;
  private static final Duration CONVERGENCE_PATIENCE = Duration.ofMinutes(3);

  private static final Duration CLEAN_UP_PATIENCE = Duration.ofSeconds(90);

  private Chaos() {}

  public static void main(String[] arguments) {
    Map<String, String> options = new HashMap<>(Map.of("--faults", "200", "--only", ""));
    options.put("--seed", Integer.toString(new Random().nextInt(1_000_000)));
    for (int i = 0; i < arguments.length; i += 2) {
      String flag = arguments[i];
      String form =
          flag.equals("--only")
              ? "((controllers|brokers|servers|minions|s3|table|placement),?)+"
              : "\\d{1,9}";
      if (!options.containsKey(flag)
          || i + 1 == arguments.length
          || !arguments[i + 1].matches(form)) {
        System.err.print(USAGE);
        System.exit(2);
      }
      options.put(flag, arguments[i + 1]);
    }
    String only = requireNonNull(options.get("--only")).toUpperCase(Locale.ROOT);
    List<Fault> kinds =
        Arrays.stream(Fault.values())
            .filter(fault -> only.isEmpty() || only.contains(fault.victim.name()))
            .filter(fault -> fault != Fault.SERVER_WITHOUT_JAR || PinotHome.sandboxHasMasks())
            .flatMap(fault -> Collections.nCopies(fault.weight(), fault).stream())
            .toList();
    ChaosReport report =
        run(
            Integer.parseInt(options.get("--faults")),
            Long.parseLong(options.get("--seed")),
            kinds);
    System.exit(report.passed() ? 0 : 1);
  }

  static ChaosReport run(int faults, long seed, List<Fault> kinds) {
    Random random = new Random(seed);
    CompletableFuture<ChangingTable> starting =
        CompletableFuture.supplyAsync(() -> new ChangingTable(new Random(seed)));
    try (ChaosCluster cluster = new ChaosCluster(kinds);
        ChangingTable source = starting.join();
        S3Front s3 = S3Server.shared().front()) {
      say("Seed " + seed + ". The processes' logs are in " + cluster.dir);
      TableDefinition definition =
          source
              .definition()
              .s3(s3, S3Server.READER)
              .set("schedule", "* * * * * ?")
              .set("tableMaxNumTasks", "2")
              .configure("/segmentsConfig", "{\"replication\": \"2\"}");
      Mirror mirror = cluster.members(Fault.Victim.CONTROLLER).get(0).pinot().create(definition);
      try (QueryClient client = new QueryClient(cluster.brokerUrls(), mirror.name());
          SwapWatch watch = new SwapWatch(cluster, mirror.name())) {
        if (catchUp(mirror, client, source).isEmpty()) {
          throw new IllegalStateException("The first load did not finish.");
        }
        client.start();
        source.start();
        List<FaultInjector.InjectedFault> injected =
            new FaultInjector(cluster, s3, watch, new AdminRequests(watch::mirror), Chaos::say)
                .inflict(Fault.draw(faults, kinds, random), random);
        source.stop();
        Optional<Duration> convergence = catchUp(mirror, client, source);
        List<QueryClient.Answer> answers = client.answers();
        boolean masks = PinotHome.sandboxHasMasks();
        Set<String> unreferenced = masks ? awaitCleanUp(mirror, cluster) : Set.of();
        ChaosReport report =
            new ChaosReport(
                faults, injected, source.versions(), answers, convergence, masks, unreferenced);
        System.out.println(report);
        return report;
      }
    }
  }

  /** Only watches. It is the table's cron that starts the runs. */
  private static Optional<Duration> catchUp(
      Mirror mirror, QueryClient client, ChangingTable source) {
    Instant start = Instant.now();
    List<Checksum> versions = source.versions();
    Optional<Checksum> last = Optional.of(versions.get(versions.size() - 1));
    while (!client.ask().equals(last) || mirror.status().hasNonNull("swap")) {
      if (Instant.now().isAfter(start.plus(CONVERGENCE_PATIENCE))) {
        return Optional.empty();
      }
      Unchecked.run(() -> Thread.sleep(250));
    }
    return Optional.of(Duration.between(start, Instant.now()));
  }

  /** Returns what nothing refers to, once that is nothing or the clean-up has had its time. */
  private static Set<String> awaitCleanUp(Mirror mirror, ChaosCluster cluster) {
    MirrorInternals internals = new MirrorInternals(mirror);
    Instant deadline = Instant.now().plus(CLEAN_UP_PATIENCE);
    Set<String> unreferenced = internals.unreferenced(cluster.dir);
    while (!unreferenced.isEmpty() && Instant.now().isBefore(deadline)) {
      Unchecked.run(() -> Thread.sleep(250));
      unreferenced = internals.unreferenced(cluster.dir);
    }
    return unreferenced;
  }

  private static void say(String event) {
    System.out.println(Instant.now().truncatedTo(ChronoUnit.MILLIS) + " " + event);
  }
}
