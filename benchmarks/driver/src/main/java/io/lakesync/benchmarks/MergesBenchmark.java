package io.lakesync.benchmarks;

import static io.lakesync.benchmarks.ChangeCaptureTable.MARKED_ID;
import static io.lakesync.benchmarks.ChangeCaptureTable.ROWS_PER_MERGE;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Syncs each of many scattered MERGEs to a mirror with masks, and fails if what the mirror takes up
 * keeps growing. Then it checks that a masked value is erased in time, with nobody asking for it.
 */
public final class MergesBenchmark {
  private static final int DEFAULT_MERGES = 1000;
  private static final int DEFAULT_ERASE_SECONDS = 60;

  /**
   * It shares no factor with the 8 segments of a tier, so the samples see each tier at any fill.
   */
  private static final int SAMPLE_EVERY = 5;

  private static final int PRINT_EVERY = 100;

  private final MaskingCluster cluster;
  private final ChangeCaptureTable table;
  private final Mirror mirror;
  private final List<String> failures = new ArrayList<>();

  private MergesBenchmark(MaskingCluster cluster, ChangeCaptureTable table) {
    this.cluster = cluster;
    this.table = table;
    this.mirror = cluster.pinot().create(table.delta.mirrorWithSegmentPerFile()).sync();
  }

  public static void main(String[] arguments) throws IOException {
    MaskingCluster.exitUnlessAvailable();
    int merges = arguments.length < 1 ? DEFAULT_MERGES : Integer.parseInt(arguments[0]);
    int eraseSeconds =
        arguments.length < 2 ? DEFAULT_ERASE_SECONDS : Integer.parseInt(arguments[1]);
    if (merges < 5 * SAMPLE_EVERY) {
      throw new IllegalArgumentException("Give at least " + 5 * SAMPLE_EVERY + " MERGEs.");
    }
    try (MaskingCluster cluster = new MaskingCluster()) {
      MergesBenchmark benchmark = new MergesBenchmark(cluster, new ChangeCaptureTable());
      benchmark.syncMerges(merges);
      benchmark.checkErasure(Duration.ofSeconds(eraseSeconds));
      if (!benchmark.failures.isEmpty()) {
        throw new IllegalStateException(String.join("\n", benchmark.failures));
      }
    }
  }

  private void syncMerges(int merges) throws IOException {
    MirrorFootprint footprint = new MirrorFootprint(cluster, mirror);
    MirrorGrowthCheck growth = new MirrorGrowthCheck(footprint.sample());
    long builtRows = 0;
    long start = System.nanoTime();
    for (int merge = 1; merge <= merges; merge++) {
      mergeAndSync(merge);
      builtRows += footprint.newlyBuiltRows();
      if (merge % SAMPLE_EVERY == 0) {
        requireModelsChecksum();
        growth.add(footprint.sample());
      }
      if (merge % PRINT_EVERY == 0 || merge == merges) {
        System.out.printf(
            Locale.ROOT,
            "after %d MERGEs, at %.2f s each, with %d files and %d bytes in the source: %s%n"
                + "rows built per row changed %.1f%n",
            merge,
            (System.nanoTime() - start) / 1e9 / merge,
            table.delta.liveFiles(),
            table.delta.liveBytes(),
            footprint.sample().summary(),
            (double) builtRows / merge / ROWS_PER_MERGE);
      }
    }
    Eventually.holds(
        "nothing is left of the replaced segments",
        () -> growth.cleanupIsDecidedBy(footprint.sample()));
    growth.judge(merges >= DEFAULT_MERGES).forEach(this::fail);
  }

  /** Says so at once, since a later step may throw, and lets the other checks go on. */
  private void fail(String failure) {
    System.out.println("FAILED: " + failure);
    failures.add(failure);
  }

  private void mergeAndSync(int merge) throws IOException {
    table.merge(merge);
    TriggeredSync.secondsUntil(mirror, () -> count("revision = " + merge) == ROWS_PER_MERGE);
  }

  private void checkErasure(Duration eraseWithin) throws IOException {
    mirror.edit(config -> config.set("lakesync.eraseWithin", eraseWithin.toSeconds() + "s"));
    // Otherwise an older mask on the same segment would have the row erased early.
    Eventually.holds("the MERGEs' masks are compacted", () -> !hasMaskedSegment());
    // So would a merge of the segments that have just shrunk. The next swap does that.
    table.appendRow();
    TriggeredSync.secondsUntil(mirror, () -> count("id = " + ChangeCaptureTable.ROWS) == 1);
    requireModelsChecksum();

    table.deleteMarkedRow();
    TriggeredSync.secondsUntil(mirror, () -> count("id = " + MARKED_ID) == 0);
    Instant deadline = Instant.now().plus(eraseWithin).plus(MaskingCluster.GRACE);
    requireModelsChecksum();
    List<Path> before =
        ClusterFiles.holding(
            table.markedNote, List.of(cluster.serverFolder(), cluster.deepStore()));
    if (!hasMaskedSegment()
        || before.stream().noneMatch(file -> file.startsWith(cluster.serverFolder()))
        || before.stream().noneMatch(file -> file.startsWith(cluster.deepStore()))) {
      fail(
          "The deleted row should be masked, and still on the server and in the deep store. It is"
              + " in "
              + before);
    }

    long wait = Math.max(0, Duration.between(Instant.now(), deadline).toMillis());
    Unchecked.run(() -> Thread.sleep(wait));
    List<Path> after = ClusterFiles.holding(table.markedNote, cluster.allFolders());
    requireModelsChecksum();
    System.out.printf(
        Locale.ROOT,
        "a masked value is in %d files at first, and in %d after %d s and a grace period of %d s%n",
        before.size(),
        after.size(),
        eraseWithin.toSeconds(),
        MaskingCluster.GRACE.toSeconds());
    if (!after.isEmpty()) {
      fail("The masked value is still in " + after);
    }
  }

  private void requireModelsChecksum() {
    Checksum actual = mirror.checksum(ChangeCaptureTable.SUMMED);
    if (!actual.equals(table.checksum())) {
      throw new IllegalStateException(
          "Pinot's checksum is %s, and the source's is %s.".formatted(actual, table.checksum()));
    }
  }

  private boolean hasMaskedSegment() {
    return mirror.liveSegments().stream().anyMatch(SegmentNames::isMasked);
  }

  private long count(String condition) {
    String sql = "SELECT COUNT(*) FROM %s WHERE %s".formatted(mirror.name(), condition);
    return cluster.query(sql).at("/0/0").asLong();
  }
}
