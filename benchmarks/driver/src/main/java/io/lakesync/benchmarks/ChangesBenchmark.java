package io.lakesync.benchmarks;

import static io.lakesync.benchmarks.MergedLineItemTable.FILES;
import static io.lakesync.benchmarks.MergedLineItemTable.ROWS_PER_UPDATED_ROW;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Measures what a scattered 0.1% MERGE of lineitem costs a mirror that masks rows, and one that
 * rebuilds segments. After ten MERGEs, 1% of the rows are masked, and it times queries on both.
 */
public final class ChangesBenchmark {
  private static final int DEFAULT_ROWS = 20_000_000;
  private static final int MERGES = 10;
  private static final int UNMEASURED_MERGES = 5;

  /** Until then, compiling Pinot's code takes more CPU than a mask does. */
  private static final int WARM_UP_MERGES = 60;

  /** Each is as slow as a first load, so the rebuilding mirror joins only for the last MERGEs. */
  private static final int REBUILT_MERGES = 2;

  private final MaskingCluster cluster;
  private final MergedLineItemTable table;

  private record SyncCost(double cpuSeconds, long uploadedBytes, double secondsToQuery) {}

  private ChangesBenchmark(MaskingCluster cluster, MergedLineItemTable table) {
    this.cluster = cluster;
    this.table = table;
  }

  public static void main(String[] arguments) throws IOException {
    MaskingCluster.exitUnlessAvailable();
    int rows = arguments.length == 0 ? DEFAULT_ROWS : Integer.parseInt(arguments[0]);
    if (rows < FILES * ROWS_PER_UPDATED_ROW) {
      throw new IllegalArgumentException(
          "Give at least %s rows, so that a MERGE changes every file."
              .formatted(FILES * ROWS_PER_UPDATED_ROW));
    }
    MergedLineItemTable table = new MergedLineItemTable(rows, MERGES);
    try (MaskingCluster cluster = new MaskingCluster()) {
      new ChangesBenchmark(
              cluster, new MergedLineItemTable(FILES * ROWS_PER_UPDATED_ROW, WARM_UP_MERGES))
          .warmUp();
      new ChangesBenchmark(cluster, table).run();
    }
  }

  /** A cluster that follows change capture has synced many commits before the next one comes. */
  private void warmUp() throws IOException {
    try (Mirror mirror = load(table.mirror().named("warmup"))) {
      for (int merge = 1; merge <= WARM_UP_MERGES; merge++) {
        table.merge(merge);
        secondsUntilVisible(mirror, merge);
      }
    }
  }

  private double secondsUntilVisible(Mirror mirror, int merge) {
    String updatedRows = "SELECT COUNT(*) FROM %s WHERE tax = %s".formatted(mirror.name(), merge);
    return TriggeredSync.secondsUntil(
        mirror, () -> cluster.query(updatedRows).at("/0/0").asLong() == table.rowsPerMerge());
  }

  private void run() throws IOException {
    Mirror masked = load(table.mirror().named("masked"));
    List<SyncCost> masking = new ArrayList<>();
    for (int merge = 1; merge <= MERGES - REBUILT_MERGES; merge++) {
      table.merge(merge);
      masking.add(sync(masked, merge, FILES));
    }
    Mirror rebuilt = load(table.mirror().named("rebuilt").set("lakesync.masks", "false"));
    List<SyncCost> rebuilding = new ArrayList<>();
    for (int merge = MERGES - REBUILT_MERGES + 1; merge <= MERGES; merge++) {
      table.merge(merge);
      masking.add(sync(masked, merge, FILES));
      rebuilding.add(sync(rebuilt, merge, 0));
    }
    double queries = new LineItemQueryMix(cluster, masked, rebuilt).timeRatio();
    List<SyncCost> warm = masking.subList(UNMEASURED_MERGES, MERGES);
    System.out.printf(
        Locale.ROOT,
        "from commit to query: %.2f s with masks, %.2f s without%n"
            + "ratio cpu %.1f%nratio bytes %.0f%nratio queries %.2f%n",
        Median.of(warm, SyncCost::secondsToQuery),
        Median.of(rebuilding, SyncCost::secondsToQuery),
        ratio(rebuilding, warm, SyncCost::cpuSeconds),
        ratio(rebuilding, warm, SyncCost::uploadedBytes),
        queries);
  }

  private Mirror load(TableDefinition definition) {
    Mirror mirror = cluster.pinot().create(definition);
    double seconds =
        TriggeredSync.secondsUntil(mirror, () -> mirror.status().get("currentAsOf").asLong() > 0);
    Eventually.holds("queries see every row", () -> mirror.count("tax >= 0") == table.rows());
    System.out.printf(
        Locale.ROOT,
        "%s, first load: %d rows in %d segments, %.1f s%n",
        mirror.name(),
        table.rows(),
        mirror.liveSegments().size() - 1,
        seconds);
    return mirror;
  }

  /** Measures from the trigger until the server has deleted the segments that were replaced. */
  private SyncCost sync(Mirror mirror, int merge, int expectedMaskedSegments) {
    Set<String> replaced = new HashSet<>(mirror.liveSegments());
    Set<Path> storedBefore = ClusterFiles.sizes(cluster.deepStore()).keySet();
    double cpuBefore = cluster.cpuSeconds();

    double seconds = secondsUntilVisible(mirror, merge);
    Set<String> live = mirror.liveSegments();
    replaced.removeAll(live);
    Eventually.holds(
        "the replaced segments are deleted",
        () -> replaced.stream().noneMatch(old -> Files.exists(cluster.segmentFolder(mirror, old))));

    double cpu = cluster.cpuSeconds() - cpuBefore;
    Map<Path, Long> uploaded = ClusterFiles.sizes(cluster.deepStore());
    uploaded.keySet().removeAll(storedBefore);
    SyncCost cost = new SyncCost(cpu, ClusterFiles.total(uploaded), seconds);
    if (replaced.size() < FILES
        || live.stream().filter(SegmentNames::isMasked).count() != expectedMaskedSegments
        || !live.stream().allMatch(name -> Files.exists(cluster.segmentFolder(mirror, name)))) {
      throw new IllegalStateException(
          "The server should have %s masked segments of %s, after replacing every full one. %s took the place of %s."
              .formatted(expectedMaskedSegments, mirror.name(), live, replaced));
    }
    System.out.printf(
        Locale.ROOT,
        "%s, MERGE %d of %d rows: %.2f s of CPU, %.2f MB uploaded, %.2f s to a query%n",
        mirror.name(),
        merge,
        table.rowsPerMerge(),
        cost.cpuSeconds(),
        cost.uploadedBytes() / 1e6,
        cost.secondsToQuery());
    return cost;
  }

  private static double ratio(
      List<SyncCost> rebuilding, List<SyncCost> masking, ToDoubleFunction<SyncCost> figure) {
    return Median.of(rebuilding, figure) / Median.of(masking, figure);
  }
}
