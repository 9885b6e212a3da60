package io.lakesync.simulation;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static io.lakesync.lake.api.DataFileWithDeletesOrLogs.Kind.POSITION_DELETES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.SegmentLayout;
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
import io.lakesync.core.swap.run.MirrorRun;
import io.lakesync.core.swap.run.RunPlanner;
import io.lakesync.core.swap.run.RunResult;
import io.lakesync.lake.api.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Real runs of a mirror whose only data segment is masked: its repair and its compaction. */
class MaskedMirrorRunsTest {
  /** A mask's ages under the default {@code lakesync.eraseWithin} of 24 hours. */
  private static final Duration DUE = Duration.ofHours(19);

  private static final Duration URGENT = Duration.ofHours(22);

  private static final MirrorDefinition MIRROR =
      new MirrorDefinition(
          MirrorSettings.parse(
              TaskType.DELTA,
              Map.of("delta.ingestion.table.uri", "/model", "lakesync.segment.targetSize", "1KB")),
          List.of(new PinotColumn("n", PinotType.INT, false, 0, "", "0", TRIM_LENGTH, false)),
          TimeColumnAndPruning.NONE,
          new DeclaredIngestionFunctions(Map.of(), Optional.empty()),
          "",
          SegmentLayout.NONE,
          MaskChoice.ON);

  private final Random random = new Random(1);
  private final PinotModel pinot = new PinotModel();
  private final SourceModel source = new SourceModel(random);
  private final SwapDriver driver =
      new SwapDriver(pinot, SwapCleanupDelays.DEFAULT, pinot, (swap, event) -> {});
  private final MinionModel minions =
      new MinionModel(pinot, source, random, Set.of(), driver::tryCommit);
  private final MirrorRun run =
      new MirrorRun(
          pinot,
          driver,
          minions,
          () -> true,
          pinot,
          random,
          new IncrementalPlanChecker(Runnable::run));
  private final long maskedAt = pinot.now;

  @BeforeEach
  void maskARow() {
    source.commit(List.of(SourceFile.written(1000, SourceModel.TARGET_SIZE, POSITION_DELETES)));
    finish(sync());
    source.commit(List.of(fileWithout(0)));
    finish(sync());
    assertThat(dataSegment()).matches(SegmentNames::isMasked);
    assertThat(sync()).isInstanceOf(RunResult.UpToDate.class);
  }

  @Test
  void aRunWhoseTableWasEditedNeitherReportsItCurrentNorOpensASwap() {
    MirrorRun overtaken =
        new MirrorRun(pinot, driver, minions, () -> false, pinot, random, RunPlanner::plan);
    assertThat(overtaken.reconcile(MIRROR, () -> source, 1)).isInstanceOf(RunResult.Busy.class);

    source.commit(List.of(fileWithout(0, 2)));
    assertThat(overtaken.reconcile(MIRROR, () -> source, 1)).isInstanceOf(RunResult.Busy.class);
    assertThat(LineageAndPlacement.of(pinot).lineage().open()).isEmpty();
  }

  @Test
  void aRepairOfABaseRebuildsTheMaskedSegmentThatReplacedIt() {
    assertRepairRebuilds(SegmentNames.baseOf(dataSegment()));
  }

  @Test
  void aRepairOfAMaskedSegmentRebuildsItUnderItsNextName() {
    String damaged = dataSegment();
    source.commit(List.of(fileWithout(0, 2)));
    finish(sync());
    assertThat(dataSegment()).matches(SegmentNames::isMasked).isNotEqualTo(damaged);

    assertRepairRebuilds(damaged);
  }

  @Test
  void aCompactionKeepsTheMirroredSnapshot() {
    Snapshot mirrored = source.latest();
    appendAFile();

    assertCompacts(mirrored, compactAt(DUE));
  }

  @Test
  void anInterruptedSwapForANewerSnapshotGivesWayOnlyOnceAMaskIsUrgent() {
    Snapshot mirrored = source.latest();
    appendAFile();
    interrupt(sync());

    RunResult whileDue = compactAt(DUE);
    assertThat(snapshotOf(whileDue)).isEqualTo(source.latest());
    interrupt(whileDue);

    assertCompacts(mirrored, compactAt(URGENT));
  }

  @Test
  void afterAnInterruptedSwapForTheMirroredSnapshotACompactionTakesTheLatest() {
    Snapshot mirrored = source.latest();
    appendAFile();
    RunResult first = compactAt(DUE);
    assertThat(snapshotOf(first)).isEqualTo(mirrored);
    interrupt(first);

    assertCompacts(source.latest(), compactAt(URGENT));
  }

  @Test
  void aPausedMirrorKeepsItsSnapshotThroughInterruptedSwaps() {
    Snapshot mirrored = source.latest();
    appendAFile();
    interrupt(sync());

    RunResult first = compactWhilePausedAt(DUE);
    assertThat(snapshotOf(first)).isEqualTo(mirrored);
    interrupt(first);

    assertCompacts(mirrored, compactWhilePausedAt(DUE));
  }

  @Test
  void aPausedMirrorWhoseSnapshotIsGoneTakesTheLatestOnlyOnceAMaskIsUrgent() {
    appendAFile();
    source.vacuum();

    assertThatThrownBy(() -> compactWhilePausedAt(DUE))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("lakesync resume");

    assertCompacts(source.latest(), compactWhilePausedAt(URGENT));
  }

  private void assertRepairRebuilds(String damaged) {
    minions.toRepair.add(damaged);
    finish(sync());

    assertThat(SegmentNames.baseOf(dataSegment()))
        .isEqualTo(dataSegment())
        .isNotEqualTo(SegmentNames.baseOf(damaged));
    assertThat(sync()).as("once repaired").isInstanceOf(RunResult.UpToDate.class);
  }

  private void assertCompacts(Snapshot expected, RunResult result) {
    assertThat(snapshotOf(result)).isEqualTo(expected);
    finish(result);
    assertThat(LineageAndPlacement.of(pinot).visible())
        .isNotEmpty()
        .noneMatch(SegmentNames::isMasked);
  }

  private RunResult sync() {
    return run.reconcile(MIRROR, () -> source, 1);
  }

  private RunResult compactAt(Duration maskAge) {
    pinot.now = maskedAt + maskAge.toMillis();
    return run.compact(MIRROR, () -> source, 1);
  }

  private RunResult compactWhilePausedAt(Duration maskAge) {
    pinot.now = maskedAt + maskAge.toMillis();
    return run.compactWhilePaused(MIRROR, () -> source, 1);
  }

  private void finish(RunResult result) {
    minions.submit((RunResult.Opened) result);
    minions.drain(pinot::settle);
  }

  /** The swap's only task dies before it has uploaded anything. */
  private void interrupt(RunResult result) {
    minions.submit((RunResult.Opened) result);
    minions.killTask();
  }

  private void appendAFile() {
    source.commit(
        List.of(
            fileWithout(0), SourceFile.written(2000, SourceModel.TARGET_SIZE, POSITION_DELETES)));
  }

  private String dataSegment() {
    List<String> segments =
        LineageAndPlacement.of(pinot).visible().stream()
            .filter(name -> !SegmentNames.isHead(name))
            .toList();
    assertThat(segments).hasSize(1);
    return segments.get(0);
  }

  private static Snapshot snapshotOf(RunResult result) {
    return ((RunResult.Opened) result).tasks().get(0).snapshot();
  }

  private static SourceFile fileWithout(Integer... positions) {
    return new SourceFile(
        "f1000@" + positions.length,
        1000,
        SourceModel.TARGET_SIZE,
        POSITION_DELETES,
        Set.of(positions),
        List.of());
  }
}
