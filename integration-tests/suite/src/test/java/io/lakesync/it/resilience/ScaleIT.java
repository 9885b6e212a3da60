package io.lakesync.it.resilience;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.clusters.RestartableCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.QueryWatcher;
import io.lakesync.testing.TableDefinition;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Segments come out well sized whatever the source's files are, and nothing piles up. */
@ResourceLock(Locks.RESTARTABLE_CLUSTER)
class ScaleIT {
  private static final int MEGABYTE = 1 << 20;
  private static final int NOTE_BYTES = 768;

  /** A slice's hash in its segment's provenance, with room to spare. */
  private static final int ZOOKEEPER_BYTES_PER_FILE = 50;

  /** Its metadata, and its place in the ideal state, external view and current state. */
  private static final int ZOOKEEPER_BYTES_PER_SEGMENT = 2500;

  private final RestartableCluster cluster = RestartableCluster.shared();
  private final KernelTable source = new KernelTable();

  @Test
  void smallFilesArePacked() {
    pack(300, 1);
  }

  @Test
  @Tag("soak")
  void tenThousandSmallFilesBecomeAHandfulOfSegments() {
    pack(10_000, 6);
  }

  @Test
  void aLargeFileIsSplitAmongTasks() {
    split(4, source.definition().set("lakesync.segment.targetSize", "1MB"), MEGABYTE / 4);
  }

  @Test
  @Tag("soak")
  void aGigabyteFileIsSplitAmongTasks() {
    split(1024, source.definition(), 128 * MEGABYTE);
  }

  @Test
  void appendsLeaveNothingBehind() {
    append(20, 6, 14);
  }

  @Test
  @Tag("soak")
  void aThousandAppendsLeaveFewSegmentsAndNothingBehind() {
    append(500, 500, 40);
  }

  @Test
  void tasksAreAsManyAsTheTableAllows() {
    source.append(6, 100);
    TableDefinition definition = source.definition().set("lakesync.segment.targetSize", "4KB");
    try (Mirror mirror = cluster.pinot().create(definition.set("tableMaxNumTasks", "4")).sync();
        QueryWatcher watcher = mirror.watch("id", "amount")) {
      Checksum first = source.checksum();
      assertThat(mirror.dataSegments()).hasSize(6);
      assertThat(tasksThatBuilt(mirror)).hasSize(4);

      mirror.edit(table -> table.set("tableMaxNumTasks", "-1"));
      source.commit(Stream.generate(() -> source.write(100)).limit(7).toList(), source.files());
      assertThat(mirror.sync().checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
      assertThat(tasksThatBuilt(mirror)).hasSize(7);
      assertThat(watcher.complete()).isPositive();
      assertThat(watcher.wrong().keySet()).isSubsetOf(first, source.checksum());
    }
  }

  @Test
  void aDeletionVectorReplacesOnlyThePartsOfASplitFileThatItTouches() {
    DataFile whole = source.write(20_000, id -> "note " + id, CompressionCodecName.ZSTD, 32 << 10);
    DataFile thinned = whole.withoutEvery(7);
    source.commit(List.of(thinned), List.of());
    TableDefinition definition =
        source
            .definition()
            .set("lakesync.segment.targetSize", whole.bytes() / 3 / 1024 + "KB")
            .set("tableMaxNumTasks", "2");
    try (Mirror mirror = cluster.pinot().create(definition).sync()) {
      assertThat(mirror.dataSegments()).hasSize(3);
      assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());

      assertThat(mirror.segmentWhere("id = 1")).isNotEqualTo(mirror.segmentWhere("id = 19997"));
      assertDeleteReplacesOnlyItsPart(mirror, 1);
      assertDeleteReplacesOnlyItsPart(mirror, 19_997);
      mirror.assertVerifies();
    }
  }

  private void assertDeleteReplacesOnlyItsPart(Mirror mirror, int id) {
    Set<String> others = new HashSet<>(mirror.dataSegments());
    others.remove(mirror.segmentWhere("id = " + id));
    DataFile file = source.files().get(0);
    source.commit(List.of(file.without(id)), List.of(file));
    assertThat(mirror.sync().checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
    assertThat(mirror.dataSegments()).hasSize(3).containsAll(others);
  }

  private void pack(int files, int mostSegments) {
    source.append(files, 100);
    try (Mirror mirror = cluster.pinot().create(source.definition().set("tableMaxNumTasks", "2"))) {
      assertThat(mirror.sync().checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
      System.out.printf("%s files became segments of %s rows.%n", files, rows(mirror).values());
      assertThat(mirror.dataSegments()).hasSizeBetween(1, mostSegments);
    }
  }

  private void split(int megabytes, TableDefinition definition, int rowGroupBytes) {
    int rows = megabytes * 1024;
    DataFile file =
        source.write(rows, ScaleIT::noise, CompressionCodecName.UNCOMPRESSED, rowGroupBytes);
    source.commit(List.of(file), List.of());
    assertThat(file.bytes()).isGreaterThan((long) megabytes * MEGABYTE);
    definition.column("note", "STRING").set("tableMaxNumTasks", "4");
    try (Mirror mirror = cluster.pinot().create(definition)) {
      mirror.trigger();
      // One wait for each segment, since all of them may take longer than a wait allows.
      for (int segment = 1; segment <= 8; segment++) {
        int uploaded = segment;
        Eventually.holds(
            "a segment is uploaded",
            () ->
                mirror.status().hasNonNull("snapshot")
                    || mirror.status().at("/swap/uploaded").asInt() >= uploaded);
      }
      assertThat(mirror.sync().checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
      assertThat(mirror.select("note", "WHERE id = " + (rows - 1)))
          .containsExactly(Json.of(List.of(noise(rows - 1))));
      System.out.printf(
          "A file of %s bytes became segments of %s rows, built by %s tasks.%n",
          file.bytes(), rows(mirror).values(), tasksThatBuilt(mirror).size());
      assertThat(mirror.dataSegments()).hasSizeBetween(4, 9);
      assertThat(tasksThatBuilt(mirror)).hasSize(4);
    }
  }

  /** The first appends fill whatever is kept on purpose. The later ones must add nothing to it. */
  private void append(int first, int later, int mostLive) {
    try (Mirror mirror = cluster.pinot().create(source.definition())) {
      Appends appends = new Appends(mirror);
      MirrorInternals.Size before = appends.make(first);
      MirrorInternals.Size after = appends.make(later);
      long written = appends.built.values().stream().mapToLong(Long::longValue).sum();
      double rewrites = written / (100.0 * (first + later)) - 1;
      System.out.printf(
          Locale.ROOT,
          "%s appends: at most %s live and %s dead segments, and %.2f rewrites a row.%n",
          first + later,
          appends.mostLive,
          appends.mostDead,
          rewrites);
      assertThat(appends.mostLive).isLessThanOrEqualTo(mostLive);
      assertThat(appends.mostDead).isLessThan(100);
      assertThat(rewrites).isBetween(0.0, 6.0);
      assertThat(after.nodes()).isLessThanOrEqualTo(before.nodes() + mostLive);
      assertThat(after.bytes() - before.bytes())
          .isLessThan(later * ZOOKEEPER_BYTES_PER_FILE + mostLive * ZOOKEEPER_BYTES_PER_SEGMENT);
    }
  }

  /** One-file appends to the source, each synced and checked. */
  private final class Appends {
    private final Mirror mirror;
    private final MirrorInternals internals;
    private final Map<String, Long> built = new HashMap<>();
    private int mostLive;
    private int mostDead;

    Appends(Mirror mirror) {
      this.mirror = mirror;
      this.internals = new MirrorInternals(mirror);
    }

    /** Returns the size of ZooKeeper's data once the clean-up has caught up. */
    MirrorInternals.Size make(int count) {
      for (int i = 0; i < count; i++) {
        source.append(1, 100);
        assertThat(mirror.sync().checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
        built.putAll(rows(mirror));
        int live = mirror.liveSegments().size();
        mostLive = Math.max(mostLive, live);
        mostDead = Math.max(mostDead, internals.segments().size() - live);
        if (source.files().size() % 100 == 0) {
          report("After " + source.files().size() + " appends");
        }
      }
      Eventually.holds(
          "only live segments and the last jobs are left",
          () ->
              internals.lineage().isEmpty()
                  && internals.plans().isEmpty()
                  && internals.segments().equals(mirror.liveSegments())
                  && internals.jobs().size() <= 5);
      return report("At rest");
    }

    private MirrorInternals.Size report(String when) {
      int live = mirror.liveSegments().size();
      MirrorInternals.Size size = internals.zooKeeper();
      System.out.printf(
          "%s: %s live and %s dead segments, %s jobs, and %s bytes in %s ZooKeeper nodes.%n",
          when,
          live,
          internals.segments().size() - live,
          internals.jobs().size(),
          size.bytes(),
          size.nodes());
      return size;
    }
  }

  /** The shares that the minions say they uploaded the live segments for. */
  private Set<String> tasksThatBuilt(Mirror mirror) {
    Set<String> live = mirror.dataSegments();
    return Pattern.compile("task (\\d+) uploaded (\\w+)")
        .matcher(String.join("\n", cluster.minions().log()))
        .results()
        .filter(upload -> live.contains(upload.group(2)))
        .map(upload -> upload.group(1))
        .collect(Collectors.toSet());
  }

  private static Map<String, Long> rows(Mirror mirror) {
    return mirror.select("$segmentName, COUNT(*)", "GROUP BY $segmentName").stream()
        .collect(Collectors.toMap(row -> row.get(0).asText(), row -> row.get(1).asLong()));
  }

  /** A kilobyte that no other row has. */
  private static String noise(long id) {
    byte[] bytes = new byte[NOTE_BYTES];
    new SplittableRandom(id).nextBytes(bytes);
    return Base64.getEncoder().encodeToString(bytes);
  }
}
