package io.lakesync.core.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.lakesync.core.Hashes;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SegmentPlannerTest {
  private static final long TARGET = 1000;

  private final Map<String, Provenance.Data> segments = new LinkedHashMap<>();
  private int built;

  @Test
  void smallFilesArePackedInPartitionOrder() {
    List<Slice> slices =
        List.of(
            slice("d", "p2", 400),
            slice("a", "p2", 400),
            slice("c", "p1", 400),
            slice("b", "p1", 400));
    assertThat(ids(plan(slices, TARGET))).containsExactlyInAnyOrder("b c", "a d");
  }

  @Test
  void aChangeRebuildsOnlyTheSegmentThatItTouches() {
    sync(List.of(slice("a", 500), slice("b", 500), slice("c", 900)), TARGET);
    Plan plan = plan(List.of(slice("a", 500), slice("b2", 500), slice("c", 900)), TARGET);
    assertThat(ids(plan)).containsExactly("a b2");
    assertThat(plan.keep()).hasSize(1);
  }

  @Test
  void atATinyTargetAFileHasNoMorePartsThanRowGroups() {
    List<Slice> large = List.of(slice("a", 10 * TARGET));
    assertThat(TestPlanner.of(TARGET, 64).plan(large, Map.of()).builds()).hasSize(10);
    assertThat(TestPlanner.of(TARGET, 3).plan(large, Map.of()).builds()).hasSize(3);
    assertThat(TestPlanner.of(TARGET, 1).plan(large, Map.of()).builds())
        .extracting(SegmentSpec::slices, SegmentSpec::part)
        .containsExactly(tuple(large, Part.WHOLE));
  }

  @Test
  void aMissingPartIsRebuiltAloneWhateverTheTargetIsNow() {
    List<Slice> large = List.of(slice("a", 3 * TARGET));
    sync(large, TARGET);
    segments.values().removeIf(data -> data.part().index() == 1);
    assertThat(plan(large, 50 * TARGET).builds())
        .extracting(SegmentSpec::slices, SegmentSpec::part)
        .containsExactly(tuple(large, Part.ofRows(1, 3)));
  }

  @Test
  void ofTwoSegmentsWithTheSameRowsOnlyTheFirstIsKept() {
    List<Slice> slices = List.of(slice("a", 900));
    sync(slices, TARGET);
    segments.put("twin", segments.get("s0"));
    assertThat(plan(slices, TARGET).keep()).containsExactly("s0");
    assertThat(plan(slices, TARGET).builds()).isEmpty();
  }

  @Test
  void tenThousandTinyFilesMakeFiveSegments() {
    List<Slice> slices = IntStream.range(0, 10_000).mapToObj(i -> slice("f" + i, 2000)).toList();
    assertThat(plan(slices, MirrorSettings.DEFAULT_TARGET_SIZE).builds()).hasSize(5);
  }

  @ParameterizedTest
  @CsvSource({"700, 701", "1000, 100000", "100000, 8000000"})
  void aThousandAppendsLeaveFewSegmentsAndRewriteLittle(long least, long most) {
    Random random = new Random(least);
    List<Slice> slices = new ArrayList<>();
    long written = 0;
    for (int i = 0; i < 1000; i++) {
      slices.add(slice("f" + i, random.nextLong(least, most)));
      written +=
          sync(slices, MirrorSettings.DEFAULT_TARGET_SIZE).builds().stream()
              .mapToLong(SegmentSpec::sourceBytes)
              .sum();
    }
    long total = slices.stream().mapToLong(Slice::bytes).sum();
    assertThat(segments.size())
        .isLessThanOrEqualTo(40 + (int) (2 * total / MirrorSettings.DEFAULT_TARGET_SIZE));
    assertThat((double) (written - total) / total).isLessThanOrEqualTo(6);
  }

  @Test
  void anyHistoryLeavesEachRowInExactlyOneSegmentAndThenRests() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      segments.clear();
      List<Slice> slices = new ArrayList<>();
      for (int step = 0; step < 30; step++) {
        slices.removeIf(slice -> random.nextInt(10) == 0);
        segments.keySet().removeIf(segment -> random.nextInt(20) == 0);
        for (int i = random.nextInt(5); i > 0; i--) {
          slices.add(slice(step + "." + i, 1L << random.nextInt(13)));
        }
        sync(slices, TARGET << random.nextInt(2));
        List<String> expected =
            slices.stream().flatMap(s -> rows(Hashes.ofSlice(s), Part.WHOLE)).sorted().toList();
        List<String> held =
            segments.values().stream()
                .flatMap(data -> data.slices().stream().flatMap(s -> rows(s, data.part())))
                .sorted()
                .toList();
        assertThat(held).as("seed %s", seed).isEqualTo(expected);
      }
      sync(slices, TARGET);
      sync(slices, TARGET);
      assertThat(plan(slices, TARGET).builds()).as("seed %s", seed).isEmpty();
    }
  }

  @Test
  void tasksAreBalancedByBytes() {
    List<Long> bytes = List.of(3L, 1L, 5L, 3L, 4L);
    assertThat(TaskBalancer.divide(bytes, n -> n, 2))
        .containsExactly(List.of(5L, 3L), List.of(4L, 3L, 1L));
    assertThat(TaskBalancer.divide(bytes, n -> n, Integer.MAX_VALUE)).hasSize(5);
    assertThat(TaskBalancer.divide(List.<Long>of(), n -> n, 4)).containsExactly(List.of());
  }

  private Plan plan(List<Slice> slices, long target) {
    return TestPlanner.of(target, 5).plan(slices, segments);
  }

  private Plan sync(List<Slice> slices, long target) {
    Plan plan = plan(slices, target);
    segments.keySet().retainAll(plan.keep());
    plan.builds().forEach(spec -> segments.put("s" + built++, TestPlanner.provenance(spec)));
    return plan;
  }

  private static Stream<String> rows(String slice, Part part) {
    return LongStream.range(part.firstRow(5), part.endRow(5)).mapToObj(row -> slice + row);
  }

  private static List<String> ids(Plan plan) {
    return plan.builds().stream()
        .map(build -> build.slices().stream().map(Slice::id).collect(Collectors.joining(" ")))
        .toList();
  }

  private static Slice slice(String id, long bytes) {
    return slice(id, "", bytes);
  }

  private static Slice slice(String id, String partition, long bytes) {
    return new Slice(id, partition, bytes, true, "");
  }
}
