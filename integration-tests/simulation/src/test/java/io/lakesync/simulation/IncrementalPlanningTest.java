package io.lakesync.simulation;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SwapCleanupDelays;
import io.lakesync.core.swap.SwapDriver;
import io.lakesync.core.swap.SwapStore;
import io.lakesync.core.swap.incremental.CachedSnapshot;
import io.lakesync.core.swap.incremental.PlanningCache;
import io.lakesync.core.swap.incremental.TablePlanningCache;
import io.lakesync.core.swap.run.MirrorRun;
import io.lakesync.core.swap.run.RunResult;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs with no faults, on tables with enough segments that most are left unread. */
class IncrementalPlanningTest {
  private static final int HISTORIES = 30;
  private static final int COMMITS = 40;
  private static final long FULL = SourceModel.TARGET_SIZE;
  private static final long[] SIZES = {1, 10, 10, 100, 300, 600, 900, FULL, 2500};
  private static final MirrorSettings SETTINGS =
      MirrorSettings.parse(
          TaskType.DELTA,
          Map.of("delta.ingestion.table.uri", "/model", "lakesync.segment.targetSize", "1KB"));

  @Test
  void eachIncrementalPlanOfRandomChangesIsTheFullOne() {
    int incremental = 0;
    int withUnread = 0;
    for (int seed = 0; seed < HISTORIES; seed++) {
      ModelMirror mirror = new ModelMirror(seed);
      IncrementalPlanChecker usual = new IncrementalPlanChecker(Runnable::run);
      IncrementalPlanChecker other = new IncrementalPlanChecker(Runnable::run);
      mirror.partitions = seed % 3 == 0 ? 3 : 1;
      mirror.masks = seed % 4 > 0;
      IntStream.range(0, 30).forEach(i -> mirror.appendAnyFile());
      for (int commit = 0; commit < COMMITS; commit++) {
        mirror.changeAtRandom();
        try {
          mirror.sync(mirror.random.nextInt(5) > 0 ? usual : other);
        } catch (AssertionError e) {
          throw new AssertionError("Seed %s, commit %s".formatted(seed, commit), e);
        }
      }
      incremental += usual.incrementalPlans + other.incrementalPlans;
      withUnread += usual.plansWithUnreadSegments + other.plansWithUnreadSegments;
    }
    assertThat(List.of(incremental, withUnread)).allMatch(n -> n > HISTORIES * COMMITS / 2);
  }

  @Test
  void anAppendLeavesAllButTheNewestSegmentUnread() {
    TablePlanningCache cache = new PlanningCache(1 << 20).of("table");
    ModelMirror mirror = loaded(100, cache);

    assertThat(mirror.appendAndSync(cache).unreadSegments()).isEqualTo(100);
  }

  @Test
  void aSegmentThatIsUploadedAgainWithOtherContentIsRebuilt() {
    TablePlanningCache cache = new PlanningCache(1 << 20).of("table");
    ModelMirror mirror = loaded(20, cache);
    String replaced = mirror.visible().stream().min(String::compareTo).orElseThrow();
    mirror.pinot.metadata.put(replaced, new SwapStore.SegmentRecord(Map.of()));

    IntStream.range(0, 3).forEach(run -> mirror.appendAndSync(cache));

    assertThat(mirror.visible()).doesNotContain(replaced);
  }

  @Test
  void noRowIsLostWhenASmallSegmentIsOverwrittenWithAnother() {
    TablePlanningCache cache = new PlanningCache(1 << 20).of("table");
    ModelMirror mirror = loaded(2, cache);
    List<String> small = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      Set<String> before = mirror.visible();
      mirror.pinot.now += 1000;
      mirror.append(10);
      mirror.sync((planner, swap, version) -> planner.plan(swap, version, cache));
      mirror.visible().stream()
          .filter(name -> !before.contains(name) && !SegmentNames.isHead(name))
          .forEach(small::add);
    }
    assertThat(small).hasSize(2).isSorted();
    mirror.appendAndSync(cache);
    mirror.pinot.metadata.put(small.get(0), mirror.pinot.metadata.get(small.get(1)));
    mirror.minions.contents.put(small.get(0), mirror.minions.contents.get(small.get(1)));

    IntStream.range(0, 2).forEach(run -> mirror.appendAndSync(cache));

    assertThat(mirror.visible()).contains(small.get(0)).doesNotContain(small.get(1));
  }

  /** When rows are missing, a verification has only the head to mark. */
  @Test
  void aRepairListsEveryFile() {
    TablePlanningCache cache = new PlanningCache(1 << 20).of("table");
    ModelMirror mirror = loaded(3, cache);
    mirror.visible().stream().filter(SegmentNames::isHead).forEach(mirror.minions.toRepair::add);
    for (boolean incremental : List.of(false, true)) {
      assertThat(mirror.appendAndSync(cache).incremental()).isEqualTo(incremental);
    }
  }

  @Test
  void aDayAfterItsLastListingAMirrorListsAgain() {
    TablePlanningCache cache = new PlanningCache(1 << 20).of("table");
    ModelMirror mirror = loaded(3, cache);
    for (boolean incremental : List.of(true, false, true)) {
      mirror.pinot.now += Duration.ofHours(13).toMillis();
      assertThat(mirror.appendAndSync(cache).incremental()).isEqualTo(incremental);
    }
  }

  @Test
  void theCacheKeepsToItsLimitByForgettingTheLongestUnusedTable() {
    PlanningCache unlimited = new PlanningCache(Long.MAX_VALUE);
    loaded(10, unlimited.of("a"));
    Optional<CachedSnapshot> snapshot = unlimited.of("a").get();
    long one = unlimited.bytes();

    PlanningCache cache = new PlanningCache(2 * one);
    cache.of("a").set(snapshot);
    cache.of("b").set(snapshot);
    assertThat(cache.of("a").get()).isPresent();
    cache.of("c").set(snapshot);
    assertThat(cache.of("b").get()).isEmpty();

    loaded(30, cache.of("too large"));
    assertThat(cache.of("too large").get()).isEmpty();
    assertThat(cache.bytes()).isEqualTo(2 * one);
    cache.forgetTablesExcept(Set.of("c"));
    assertThat(cache.bytes()).isEqualTo(one);
  }

  /** A mirror of this many full segments and one more, with the former in the cache. */
  private static ModelMirror loaded(int segments, TablePlanningCache cache) {
    ModelMirror mirror = new ModelMirror(1);
    IntStream.range(1, segments).forEach(i -> mirror.append(FULL));
    mirror.appendAndSync(cache);
    mirror.appendAndSync(cache);
    return mirror;
  }

  /** A source and its mirror, whose swaps all succeed at once. */
  private static final class ModelMirror {
    final PinotModel pinot = new PinotModel();
    final Random random;
    boolean masks;
    int partitions = 1;

    private final SourceModel source;
    private final SwapDriver driver =
        new SwapDriver(pinot, SwapCleanupDelays.DEFAULT, pinot, (swap, event) -> {});
    private final MinionModel minions;
    private final QueryChecker queries;
    private final List<SourceFile> files = new ArrayList<>();
    private int nextRow = 1000;

    ModelMirror(long seed) {
      random = new Random(new SplittableRandom(seed).nextLong());
      source = new SourceModel(random);
      minions = new MinionModel(pinot, source, random, Set.of(), driver::tryCommit);
      queries = new QueryChecker(pinot, source, minions.contents);
    }

    void append(long bytes) {
      DataFileWithDeletesOrLogs.Kind[] kinds = DataFileWithDeletesOrLogs.Kind.values();
      files.add(SourceFile.written(nextRow, bytes, kinds[random.nextInt(kinds.length)]));
      nextRow += SourceFile.ROWS;
    }

    void appendAnyFile() {
      append(SIZES[random.nextInt(SIZES.length)]);
    }

    void changeAtRandom() {
      for (int changes = random.nextInt(4); changes > 0; changes--) {
        int file = random.nextInt(files.size());
        switch (random.nextInt(8)) {
          case 0 -> files.remove(file);
          case 1, 2, 3 -> appendAnyFile();
          default -> files.set(file, files.get(file).changed(nextRow++, random));
        }
      }
      List<String> segments = visible().stream().sorted().toList();
      switch (random.nextInt(segments.isEmpty() ? 1 : 40)) {
        case 1 -> masks = !masks;
        case 2 -> minions.toRepair.add(segments.get(random.nextInt(segments.size())));
        case 3 -> pinot.delete(List.of(segments.get(random.nextInt(segments.size()))));
        case 4 -> source.vacuum();
        case 5, 6, 7 -> pinot.now += Duration.ofHours(7).toMillis();
        default -> pinot.now += Duration.ofMinutes(5).toMillis();
      }
    }

    RunResult.Opened appendAndSync(TablePlanningCache cache) {
      append(FULL);
      return sync((planner, swap, version) -> planner.plan(swap, version, cache));
    }

    /** Commits the files, and runs until the mirror has their rows. Returns the last run. */
    RunResult.Opened sync(MirrorRun.Planning planning) {
      source.commit(List.copyOf(files));
      MirrorRun run = new MirrorRun(pinot, driver, minions, () -> true, pinot, random, planning);
      RunResult.Opened opened;
      do {
        pinot.settle();
        opened =
            (RunResult.Opened)
                run.reconcile(definition(), () -> new SourceModelWithLogTail(source), 1);
        minions.submit(opened);
        minions.drain(pinot::finishMoves);
        // A swap stays open if a base lacks a row that its mask needs.
      } while (pinot.peek().open().isPresent());
      assertThat(queries.rows(visible())).isEqualTo(source.latestRows());
      driver.advance();
      return opened;
    }

    Set<String> visible() {
      return LineageAndPlacement.of(pinot).visible();
    }

    private MirrorDefinition definition() {
      return new MirrorDefinition(
          SETTINGS,
          List.of(new PinotColumn("n", PinotType.INT, false, 0, "", "0", TRIM_LENGTH, false)),
          TimeColumnAndPruning.NONE,
          new DeclaredIngestionFunctions(Map.of(), Optional.empty()),
          "",
          new SegmentLayout(
              "",
              partitions == 1
                  ? List.of()
                  : List.of(new SegmentPartitioning("n", "modulo", partitions, Map.of()))),
          masks ? MaskChoice.ON : MaskChoice.off("lakesync.masks is false"));
    }
  }
}
