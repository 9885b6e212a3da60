package io.lakesync.core.plan;

import static io.lakesync.core.plan.PlannedMirror.file;
import static io.lakesync.core.plan.PlannedMirror.files;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cutting by rows and decoded bytes, at the default target size. */
class SegmentWeightPlanningTest {
  private static final long MB = 1 << 20;

  private final Map<String, Provenance.Data> segments = new LinkedHashMap<>();
  private final AtomicInteger footersRead = new AtomicInteger();
  private Function<Slice, SliceSize> footers = TestPlanner::ordinarySize;
  private FileWeights overweight = FileWeights.NONE;
  private int swaps;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          JSON in one row group | 60  | 800000    | 854    | 854    | 3
          more JSON             | 91  | 1200000   | 854    | 854    | 4
          sequential ids        | 1   | 100000000 | 8      | 8      | 10
          long strings          | 2   | 30000     | 100004 | 100004 | 12
          one huge row group    | 553 | 16000000  | 153    | 31     | 4
          lineitem              | 128 | 3700000   | 153    | 31     | 1
          lineitem, and a half  | 190 | 5500000   | 153    | 31     | 1
          wide and sparse       | 20  | 1000000   | 4000   | 8      | 4
          two huge rows         | 400 | 2         | 200000000 | 50000000 | 2
          """)
  void aFileIsCutByItsBytesRowsOrDecodedBytes(
      String shape, long megabytes, long rows, long rowBytes, long columnBytes, int parts) {
    footers = slice -> new SliceSize(rows, rows * rowBytes, rows * columnBytes);

    assertThat(plan(List.of(file("a", megabytes * MB))).builds())
        .as(shape)
        .hasSize(parts)
        .allMatch(spec -> spec.part().equals(Part.ofRows(spec.part().index(), parts)));
  }

  @Test
  void manySmallDenseFilesArePackedByTheirRowsFromABoundedSample() {
    footers = slice -> new SliceSize(100_000, 800_000, 800_000);

    Plan plan = plan(files(5000, 1000));

    assertThat(plan.builds()).hasSize(50).allMatch(spec -> spec.slices().size() == 100);
    assertThat(footersRead).hasValue(FileFooterSample.MOST_FOOTERS);
  }

  @Test
  void footersAreReadNeitherForKeptFilesNorForATinyAppend() {
    List<Slice> slices = new ArrayList<>(files(3, 100 * MB));
    sync(slices, slice -> 3_000_000);
    assertThat(footersRead).hasValue(3);

    slices.add(file("tiny", 10_000));
    sync(slices, slice -> 100);

    assertThat(footersRead).hasValue(3);
  }

  @Test
  void withNoLimitOnTasksThereIsOneForEachFullSegmentsWorthOfWork() {
    MirrorSettings unlimited =
        MirrorSettings.parse(
            TaskType.DELTA, Map.of("delta.ingestion.table.uri", "/t", "tableMaxNumTasks", "-1"));
    assertThat(plan(files(3, MB)).buildTasks(unlimited, 1000)).isOne();
    assertThat(plan(files(40, 127 * MB)).buildTasks(unlimited, 1000)).isEqualTo(40);
    footers = slice -> new SliceSize(100_000_000, 0, 0);
    assertThat(plan(files(1, MB)).buildTasks(unlimited, 8)).isEqualTo(8);
  }

  @Test
  void unreadableFootersAreLeftForTheTaskToReport() {
    footers =
        slice -> {
          throw new LakeException("The file is gone");
        };

    assertThat(plan(files(1000, 64 * MB)).builds()).hasSize(500);
    assertThat(footersRead).hasValueLessThan(20);
  }

  @Test
  void aRunThatIsStoppedWaitsForNoFooter() {
    CompletableFuture<SliceSize> silentStorage = new CompletableFuture<>();
    footers = slice -> silentStorage.join();
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> plan(files(1, MB))).hasMessageContaining("was stopped");
    } finally {
      Thread.interrupted();
      silentStorage.complete(SliceSize.guessedFrom(MB));
    }
  }

  @Test
  void mergesRespectTheWeightsThatBuildsRecorded() {
    List<Slice> slices = new ArrayList<>();
    for (Slice slice : files(40, 1000)) {
      slices.add(slice);
      assertThat(sync(slices, any -> 3_000_000)).as("swaps").isOne();
    }

    assertThat(segments.values()).hasSizeLessThan(25).allMatch(data -> data.slices().size() <= 3);
    assertThat(footersRead).hasValue(0);
  }

  @Test
  void anEstimateThatWasFarTooLowIsMendedByOneMoreSwap() {
    List<Slice> slices = files(100, MB / 2);

    assertThat(sync(slices, slice -> slice.id().equals("f7") ? 95_000_000 : 1000)).isEqualTo(2);

    assertThat(segments.values()).filteredOn(data -> data.part().count() == 10).hasSize(10);
    assertThat(segments).hasSize(11);
    assertThat(plan(slices).builds()).isEmpty();
  }

  @Test
  void aFileThatCannotBeSplitIsBuiltHoweverHeavy() {
    assertThat(sync(List.of(new Slice("a", "", MB, false, "a")), slice -> 95_000_000)).isOne();
  }

  @Test
  void weightThatLiesInOneSourceRowIsCutOnlySoFar() {
    List<Slice> slices = List.of(file("a", MB));

    int tries = syncParts(slices, (slice, part) -> part.index() == 0 ? 30_000_000 : 1);

    assertThat(tries).isLessThan(10);
    assertThat(segments).hasSizeBetween(256, 1000);
  }

  @Test
  void aSingleRowIsBuiltHoweverHeavy() {
    Slice slice = file("a", MB);
    SegmentBuildWeightTracker weigher =
        new SegmentBuildWeightTracker(
            new SegmentSpec("s", List.of(slice), Part.WHOLE, Map.of(), Map.of(0, "s"), 100),
            SegmentLayout.NONE);
    Batch row = new Batch(1, List.of(new Vector.Boxed(new Object[] {new byte[1000]})));

    weigher.add(slice, 0, row);
    assertThat(weigher.isOverweight()).isFalse();
    weigher.add(slice, 0, row);
    assertThat(weigher.isOverweight()).isTrue();
  }

  @Test
  void aFileWithOneHeavyPartKeepsItsNumberOfPartsThroughRebuilds() {
    Slice file = file("a", 512 * MB);
    DataFileWithDeletesOrLogs byKey =
        new DataFileWithDeletesOrLogs(
            DataFileWithDeletesOrLogs.Kind.KEY_DELETES, file.id(), file.bytes(), true);
    footers = slice -> new SliceSize(20_000_000, 0, 0);

    for (int commit = 0; commit < 3; commit++) {
      Slice changed = new Slice("a" + commit, "", file.bytes(), true, "a", byKey, Slice.Rows.ALL);
      syncParts(List.of(changed), (slice, part) -> part.index() == 0 ? 19_000_000 : 1000);
      assertThat(segments).hasSize(4);
    }
  }

  @Test
  void aKeyThatHasMostRowsMakesTheReadSmaller() {
    Slice slice = file("a", MB);
    SegmentSpec spec =
        new SegmentSpec(
            "s", List.of(slice), Part.WHOLE, Map.of(), Map.of(0, "s"), 2 * 8 * 128 * MB);
    SegmentLayout layout =
        new SegmentLayout("", List.of(new SegmentPartitioning("id", "murmur", 8, Map.of())));
    SegmentBuildWeightTracker weigher = new SegmentBuildWeightTracker(spec, layout);
    weigher.add(slice, 1, new Batch(15_000_000, List.of()));
    weigher.add(slice, 0, new Batch(15_000_000, List.of()));
    assertThat(weigher.isOverweight()).isFalse();

    weigher.add(slice, 0, new Batch(15_000_000, List.of()));

    assertThat(weigher.isOverweight()).isTrue();
    assertThat(SegmentSizeLimits.of(128 * MB, 8).partsByWeight(weigher.weights().of(slice)))
        .isEqualTo(3);
    assertThat(
            SegmentSizeLimits.of(128 * MB, 8).partsByWeight(weigher.weightsToCutInto(7).of(slice)))
        .isEqualTo(7);
  }

  @Test
  void aColumnHasTheSameDecodedBytesInEveryKindOfVector() {
    Vector plain = new Vector.Bytes(new byte[7], new int[] {0, 2, 7}, new BitSet());
    Vector boxed = new Vector.Boxed(new Object[] {"ab", new byte[5]});
    int[] codes = {1, 0};

    assertThat(
            List.of(plain, boxed, new Vector.Coded(codes, plain), new Vector.Coded(codes, boxed)))
        .map(column -> DecodedByteCounter.bytesOf(column, 2))
        .containsOnly(15L);
  }

  private Plan plan(List<Slice> slices) {
    SourceFileProbe source =
        new SourceFileProbe(
            slice -> {
              footersRead.incrementAndGet();
              return footers.apply(slice);
            },
            slice -> 1,
            (slice, part) -> new BitSet());
    return new SegmentPlanner(
            "%014d".formatted(swaps++),
            TestPlanner.VERSION,
            MirrorSettings.DEFAULT_TARGET_SIZE,
            source,
            overweight,
            MaskPlanningInputs.OFF)
        .plan(slices, segments);
  }

  private int sync(List<Slice> slices, ToIntFunction<Slice> trueRows) {
    return syncParts(slices, (slice, part) -> trueRows.applyAsInt(slice) / part.count());
  }

  /** Plans and builds until no segment is overweight, and returns how many swaps that took. */
  private int syncParts(List<Slice> slices, ToIntBiFunction<Slice, Part> trueRows) {
    Plan plan = plan(slices);
    segments.keySet().retainAll(plan.keep());
    List<FileWeights> notes = new ArrayList<>();
    for (SegmentSpec spec : plan.builds()) {
      SegmentBuildWeightTracker weigher = new SegmentBuildWeightTracker(spec, SegmentLayout.NONE);
      for (Slice slice : spec.slices()) {
        weigher.add(slice, 0, new Batch(trueRows.applyAsInt(slice, spec.part()), List.of()));
      }
      if (weigher.isOverweight()) {
        notes.add(weigher.weights());
      } else {
        Map<String, String> stored = weigher.recordedIn(spec.provenance());
        segments.put(
            spec.segment(), (Provenance.Data) Provenance.fromMetadata(stored).orElseThrow());
      }
    }
    overweight = FileWeights.highestOf(notes);
    return notes.isEmpty() ? 1 : 1 + syncParts(slices, trueRows);
  }
}
