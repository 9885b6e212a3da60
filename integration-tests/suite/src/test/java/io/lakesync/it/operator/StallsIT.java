package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.StartsEarly;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A cluster that is wrong in one more way at each step. */
@StartsEarly
class StallsIT {
  @Test
  void eachStallIsFoundByItsCause() throws Exception {
    KernelTable source = new KernelTable();
    source.append(1, 10);
    try (Sandbox sandbox =
        Sandbox.start(
            "1g",
            "--port",
            "0",
            "--minions",
            "0",
            "--set=controller.task.scheduler.enabled=false")) {
      Pinot pinot = sandbox.pinot();
      Exporter exporter = Exporter.attachTo(sandbox);
      // This spreads the tables over the controllers.
      pinot.post("/cluster/configs", Json.of(Map.of("RESOURCE_ENABLED", "true")));
      // A minion that is known but dead. Pinot 1.x takes no schedule without one.
      pinot.post(
          "/instances",
          "{\"host\": \"127.0.0.1\", \"port\": 1, \"type\": \"MINION\", \"tags\":"
              + " [\"minion_untagged\"]}");
      Mirror mirror = pinot.create(source.definition().named("orders"));
      Mirror tagged =
          pinot.create(source.definition().named("tagged").set("minionInstanceTag", "lakes"));
      List<String> more = List.of("a", "b", "c", "d", "e", "f");
      List<String> all = Stream.concat(Stream.of("orders", "tagged"), more.stream()).toList();
      more.forEach(name -> pinot.create(source.definition().named(name)));
      assertThat(Health.of(mirror).problems()).containsOnlyKeys("NO_MINION");

      mirror.edit(table -> table.set("schedule", "0 * * * * ?"));
      assertThat(Health.of(mirror).problems()).containsOnlyKeys("NO_MINION", "SCHEDULER_OFF");
      assertThat(Health.of(mirror).json().hasNonNull("nextRun")).isFalse();

      mirror.trigger();
      pinot.put("/tasks/DeltaTableIngestionTask/stop", "");
      assertThat(Health.of(mirror).problems())
          .containsOnlyKeys("NO_MINION", "SCHEDULER_OFF", "QUEUE_STOPPED");
      assertThat(pinot.get("/lakesync/tables/orders/plan").at("/openSwap/segments").asInt())
          .isEqualTo(2);

      try (ChildProcess bare = startWithoutJar(sandbox.zookeeper())) {
        assertThat(bare.readLine()).contains("ready");
        Eventually.holds("the tables are shared out", () -> ledBy(pinot, all).size() < all.size());
        Set<String> led = ledBy(pinot, all);
        Eventually.holds("they have metrics", () -> exporter.scrape().keySet().containsAll(led));
        String dropped = more.stream().filter(led::contains).findAny().orElseThrow();
        pinot.mirror(dropped).close();
        led.remove(dropped);

        Eventually.holds(
            "both are found", () -> Health.of(mirror).problems().containsKey("MINION_LACKS_JAR"));
        assertThat(Health.of(tagged).problems())
            .containsOnlyKeys("NO_MINION", "QUEUE_STOPPED", "CONTROLLER_LACKS_JAR");
        assertEachIsNamed(Cli.run(pinot, "status", "orders"), pinot);

        Eventually.holds(
            "only the leader's other tables are left",
            () -> exporter.scrape().keySet().equals(led));
        assertThat(exporter.scrape().values()).allMatch(m -> m.get("lakesync_stalled") == 1);
      }
    }
  }

  private static void assertEachIsNamed(ChildProcess.Outcome status, Pinot pinot) {
    assertThat(status.exit()).isOne();
    assertThat(status.err().strip()).isEqualTo("orders needs attention.");
    assertThat(status.out())
        .containsPattern("orders +stalled")
        .contains(
            "controller.task.scheduler.enabled=true",
            "PUT /tasks/DeltaTableIngestionTask/resume",
            "out of date on Minion_",
            "out of date on Controller_",
            "] 0 of 2 segments of snapshot 1")
        .doesNotContain("No untagged minion", instanceOf(pinot));
  }

  private static Set<String> ledBy(Pinot pinot, List<String> tables) {
    return tables.stream()
        .filter(
            table -> pinot.get("/leader/tables/" + table).toString().contains(instanceOf(pinot)))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static String instanceOf(Pinot pinot) {
    return "Controller_" + pinot.url().replace("http://", "").replace(':', '_');
  }

  /** A controller and a minion, from a copy of the distribution that has no plugin. */
  private static ChildProcess startWithoutJar(String zookeeper) throws IOException {
    Path home = Checkout.folder("bare");
    Path launcher = Files.createDirectory(home.resolve("bin")).resolve("lakesync");
    Files.copy(Checkout.DISTRIBUTION.resolve("bin/lakesync"), launcher);
    Files.createSymbolicLink(home.resolve("sandbox"), Checkout.DISTRIBUTION.resolve("sandbox"));
    return ChildProcess.start(
        home,
        Map.of("JAVA_HOME", System.getProperty("java.home"), "JAVA_OPTS", "-Xmx512m"),
        List.of(
            launcher.toString(),
            "sandbox",
            "--port=0",
            "--dir=" + home.resolve("data"),
            "--roles=controller,minion",
            "--zookeeper=" + zookeeper));
  }
}
