package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.clusters.SecuredCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * The metrics as Prometheus gets them from a current controller. {@link StallsIT} has 0.11's, and
 * which controller has them for how long.
 */
@ResourceLock(Locks.SECURED_CLUSTERS)
class MetricsIT {
  @Test
  void theyCountWhatHappened() throws Exception {
    SecuredCluster cluster = SecuredCluster.CURRENT;
    Exporter exporter = Exporter.attachTo(cluster.controller());
    KernelTable source = new KernelTable();
    source.append(2, 100);
    try (Mirror mirror = cluster.pinot().create(source.definition());
        Mirror disabled = cluster.pinot().create(source.definition())) {
      String name = mirror.name();
      long began = System.currentTimeMillis() / 1000;
      disabled.sync();
      mirror.syncUntilIdle();
      new MirrorInternals(disabled).setEnabled(false);
      long packed =
          Checkout.files(cluster.controller().deepStore().resolve(name)).stream()
              .filter(file -> !file.toString().endsWith("_head"))
              .filter(file -> !file.toString().endsWith(".rows"))
              .mapToLong(file -> file.toFile().length())
              .sum();
      mirror.edit(table -> table.set("lakesync.snapshot", "99")).trigger();
      Eventually.holds(
          "the failure counts",
          () -> exporter.scrape(name).getOrDefault("lakesync_failing", 0.0) == 1);

      Eventually.holds(
          "the outage counts",
          () -> exporter.scrape(disabled.name()).getOrDefault("lakesync_unavailable", 0.0) == 1);
      Map<String, Double> metrics = exporter.scrape(name);
      double elapsed = System.currentTimeMillis() / 1000.0 - began;
      assertThat(metrics)
          .containsEntry("lakesync_swaps_total", 1.0)
          .containsEntry("lakesync_built_rows_total", 200.0)
          .containsEntry("lakesync_built_bytes_total", (double) packed)
          .containsEntry("lakesync_failures_total", 1.0)
          .containsEntry("lakesync_masked_rows", 0.0)
          .containsEntry("lakesync_erasure_overdue", 0.0)
          .containsEntry("lakesync_pinned", 1.0)
          .containsEntry("lakesync_stalled", 0.0);
      assertThat(metrics).containsEntry("lakesync_unavailable", 0.0);
      assertThat(metrics.get("lakesync_lag_seconds")).as("a pinned mirror's lag").isNaN();
      assertThat(metrics.get("lakesync_last_success_timestamp_seconds"))
          .isBetween((double) began, began + elapsed);
      assertThat(metrics.keySet())
          .containsAll(metricsIn(Exporter.SAMPLES.resolve("alerts.yaml")))
          .hasSameElementsAs(metricsIn(Checkout.ROOT.resolve("docs/operating.md")));

      Map<String, Double> outage = exporter.scrape(disabled.name());
      assertThat(outage).containsEntry("lakesync_failing", 0.0);
      assertThat(outage.get("lakesync_lag_seconds"))
          .isBetween(0.0, System.currentTimeMillis() / 1000.0 - began);
      assertThat(
              cluster
                  .pinot()
                  .get("/lakesync/tables/" + disabled.name() + "/history")
                  .at("/lag/seconds"))
          .isNotEmpty();
    }
  }

  @Test
  void theSampleAlertsFireAsTheyShould() {
    Path cases =
        Checkout.ROOT.resolve("integration-tests/suite/src/test/resources/alerts-test.yaml");
    List<String> command = List.of(Programs.find("promtool"), "test", "rules", cases.toString());
    ChildProcess.Outcome outcome =
        ChildProcess.start(Checkout.folder("promtool"), Map.of(), command).outcome();
    assertThat(outcome.exit()).as(outcome.toString()).isZero();
    assertThat(outcome.out()).contains("SUCCESS");
  }

  private static List<String> metricsIn(Path file) throws Exception {
    return Pattern.compile("lakesync_[a-z_]+")
        .matcher(Files.readString(file))
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
