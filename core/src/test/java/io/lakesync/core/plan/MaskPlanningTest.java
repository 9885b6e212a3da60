package io.lakesync.core.plan;

import static io.lakesync.core.plan.PlannedMirror.ERASE_WITHIN;
import static io.lakesync.core.plan.PlannedMirror.TARGET;
import static io.lakesync.core.plan.PlannedMirror.built;
import static io.lakesync.core.plan.PlannedMirror.file;
import static io.lakesync.core.plan.PlannedMirror.files;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.wire.MaskedSegmentSpec;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskPlanningTest {
  private static final Slice A = file("a", 300);
  private static final Slice B = file("b", 300);
  private static final Slice FULL = file("full", TARGET);

  private final PlannedMirror mirror = new PlannedMirror(true);

  @Test
  void onlyASegmentWithAChangedFileIsMaskedAndOnlyThatFileIsRead() {
    mirror.sync(A, B, FULL);
    String packed = mirror.holderOf(A);
    Slice changed = mirror.deleting(A, 1);

    Plan plan = mirror.sync(changed, B, FULL);

    assertThat(plan.builds()).isEmpty();
    assertThat(plan.keep()).containsExactly(mirror.holderOf(FULL));
    assertThat(plan.masks()).map(MaskedSegmentSpec::replaces).containsExactly(packed);
    assertThat(plan.masks().get(0).changed()).containsExactly(changed);
    assertThat(mirror.sync(changed, B, FULL).keep()).hasSize(2);
  }

  @Test
  void aFileThatLeavesAPackedSegmentIsMaskedAndIsBuiltIfItReturns() {
    mirror.sync(A, B);

    Plan removal = mirror.sync(B);

    assertThat(removal.builds()).isEmpty();
    assertThat(removal.masks()).map(MaskedSegmentSpec::changed).containsExactly(List.of());
    assertThat(built(mirror.sync(A, B))).containsExactly(A);
  }

  @Test
  void aSegmentThatLosesAllItsFilesIsDropped() {
    mirror.sync(A, B, FULL);

    assertThat(mirror.sync(FULL).masks()).isEmpty();
    assertThat(mirror.segments).hasSize(1);
  }

  @Test
  void aSegmentWithoutARowMapIsRebuiltAtItsFirstChange() {
    mirror.masks = false;
    mirror.sync(FULL);
    mirror.masks = true;

    assertThat(mirror.sync(FULL).builds()).isEmpty();
    assertThat(mirror.sync(mirror.deleting(FULL, 1)).builds()).hasSize(1);
    assertThat(mirror.sync(mirror.deleting(FULL, 1, 2)).builds()).isEmpty();
  }

  @Test
  void aSplitFileIsMaskedWithoutThePlannerReadingItsDeletes() {
    Slice large = file("large", 4 * TARGET);
    mirror.sync(mirror.deleting(large, 1));

    Plan plan = mirror.sync(mirror.deleting(large, 1, 2));

    assertThat(plan.builds()).isEmpty();
    assertThat(plan.masks()).map(spec -> spec.part().index()).containsExactly(0, 1, 2, 3);
    assertThat(mirror.asked).isEmpty();
  }

  @Test
  void logRecordsMaskTheStoredRowsAndBuildOnlyTheLoggedOnes() {
    mirror.sync(FULL);
    for (int row = 0; row < 2; row++) {
      Slice logged = mirror.changed(FULL, DataFileWithDeletesOrLogs.Kind.LOG_RECORDS, row);

      Plan plan = mirror.sync(logged);

      assertThat(built(plan)).containsExactly(logged.withRows(Slice.Rows.LOGGED));
      assertThat(plan.masks())
          .flatMap(MaskedSegmentSpec::changed)
          .containsExactly(logged.withRows(Slice.Rows.STORED));
      assertThat(mirror.segments).hasSize(2);
    }
  }

  @Test
  void aSliceWithLogsThatIsHeldWholeIsNotRebuiltInHalves() {
    Slice logged = mirror.changed(FULL, DataFileWithDeletesOrLogs.Kind.LOG_RECORDS, 1);
    mirror.masks = false;
    assertThat(built(mirror.sync(logged))).containsExactly(logged);
    mirror.masks = true;

    assertThat(mirror.sync(logged).builds()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"19, 0", "20, 1"})
  void aSegmentIsCompactedOnceAFifthOfItsBaseIsMasked(int percent, int builds) {
    mirror.sync(FULL);
    Slice changed = mirror.deleting(FULL, 1);
    mirror.sync(changed);
    mirror.segments.replaceAll((name, data) -> data.masking(percent, 100, 0));

    assertThat(mirror.sync(changed).builds()).hasSize(builds);
  }

  @Test
  void aMaskThatHidesNothingNeverAges() {
    mirror.sync(FULL);
    mirror.sync(mirror.deleting(FULL, 1));
    mirror.sync(FULL);
    mirror.segments.replaceAll((name, data) -> data.masking(0, 100, 0));
    mirror.now = 2 * ERASE_WITHIN.toMillis();

    assertThat(mirror.sync(FULL).builds()).isEmpty();
  }

  @Test
  void oldMasksAreCompactedInPortionsOldestFirstAndAllAtOnceWhenTimeIsShort() {
    List<Slice> slices = new ArrayList<>(files(14, TARGET));
    mirror.sync(slices);
    for (int i = slices.size() - 1; i >= 0; i--) {
      slices.set(i, mirror.deleting(slices.get(i), 1));
      mirror.sync(slices);
      mirror.now++;
    }

    mirror.now = Duration.ofHours(6).toMillis() - 1;
    assertThat(mirror.sync(slices).builds()).isEmpty();
    mirror.now += 1000;
    assertThat(built(mirror.sync(slices)))
        .containsExactlyInAnyOrderElementsOf(slices.subList(10, 14));
    assertThat(built(mirror.sync(slices)))
        .containsExactlyInAnyOrderElementsOf(slices.subList(6, 10));
    mirror.now += Duration.ofHours(1).toMillis();
    assertThat(built(mirror.sync(slices)))
        .containsExactlyInAnyOrderElementsOf(slices.subList(0, 6));
  }

  @Test
  void aLaterMaskDoesNotPutOffTheErasureOfAnEarlierOnesRows() {
    mirror.sync(FULL);
    mirror.sync(mirror.deleting(FULL, 1));
    mirror.now = Duration.ofHours(5).toMillis();
    assertThat(mirror.sync(mirror.deleting(FULL, 1, 2)).masks()).hasSize(1);
    mirror.now = Duration.ofHours(6).toMillis();

    Plan plan = mirror.sync(mirror.deleting(FULL, 1, 2, 3));

    assertThat(plan.masks()).isEmpty();
    assertThat(plan.builds()).hasSize(1);
  }

  @Test
  void maskedSmallSegmentsMergeWhenTheirTierIsFull() {
    List<Slice> slices = new ArrayList<>();
    for (Slice file : files(7, 10)) {
      slices.add(file);
      mirror.sync(slices);
      slices.set(slices.size() - 1, mirror.deleting(file, 1));
      mirror.sync(slices);
    }
    assertThat(mirror.segments.keySet()).hasSize(7).allMatch(SegmentNames::isMasked);
    slices.add(file("eighth", 10));

    assertThat(built(mirror.sync(slices))).containsExactlyInAnyOrderElementsOf(slices);
    assertThat(mirror.segments).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"1", "3"})
  void afterAnyChangesAndLossesEachRowIsShownExactlyOnce(int partitions) {
    mirror.partitions = partitions;
    Random random = new Random(1);
    long[] sizes = {10, 10, 300, TARGET, 2 * TARGET, 4 * TARGET * partitions};
    Map<Slice, Slice> currentByFile = new LinkedHashMap<>();
    int masks = 0;
    for (int commit = 0; commit < 500; commit++) {
      Slice added = file("f" + commit, sizes[random.nextInt(sizes.length)]);
      currentByFile.put(added, added);
      currentByFile.keySet().removeIf(file -> random.nextInt(20) == 0);
      currentByFile.replaceAll(
          (file, current) -> random.nextInt(5) > 0 ? current : changed(file, random));
      mirror.segments.keySet().removeIf(name -> random.nextInt(100) == 0);
      mirror.now += Duration.ofMinutes(random.nextInt(90)).toMillis();

      masks += mirror.sync(List.copyOf(currentByFile.values())).masks().size();

      assertThat(shownRows()).as("commit %s", commit).isEqualTo(rows(currentByFile.values()));
    }
    assertThat(masks).isGreaterThan(500);
  }

  private Slice changed(Slice file, Random random) {
    DataFileWithDeletesOrLogs.Kind[] kinds = DataFileWithDeletesOrLogs.Kind.values();
    return random.nextInt(5) == 0
        ? file
        : mirror.changed(
            file, kinds[random.nextInt(kinds.length)], random.nextInt(400), random.nextInt(400));
  }

  private List<String> shownRows() {
    return mirror.segments.values().stream()
        .flatMap(
            data ->
                data.slices().stream().flatMap(hash -> rows(hash, data.part(), data.partition())))
        .sorted()
        .toList();
  }

  private List<String> rows(Collection<Slice> slices) {
    return slices.stream()
        .flatMap(
            slice ->
                slice.hasHalves()
                    ? Stream.of(
                        slice.withRows(Slice.Rows.STORED), slice.withRows(Slice.Rows.LOGGED))
                    : Stream.of(slice))
        .map(Hashes::ofSlice)
        .flatMap(
            hash ->
                IntStream.range(0, mirror.partitions)
                    .boxed()
                    .flatMap(partition -> rows(hash, Part.WHOLE, partition)))
        .sorted()
        .toList();
  }

  /** The rows at the start of each row group, and at the edges of halves and thirds. */
  private static Stream<String> rows(String slice, Part part, int partition) {
    return IntStream.of(0, 100, 133, 199, 200, 266, 300)
        .filter(row -> part.firstRow(400) <= row && row < part.endRow(400))
        .mapToObj(row -> slice + "#" + row + "/" + partition);
  }
}
