package io.lakesync.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.Hashes;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.plan.Plan.Build;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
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
  void aLargeFileIsSplitNoFinerThanItsRowGroups() {
    List<Slice> large = List.of(slice("a", 10 * TARGET));
    assertThat(Planner.plan(large, Map.of(), Optional.empty(), TARGET, s -> 64).builds())
        .hasSize(10);
    assertThat(Planner.plan(large, Map.of(), Optional.empty(), TARGET, s -> 3).builds()).hasSize(3);
    assertThat(Planner.plan(large, Map.of(), Optional.empty(), TARGET, s -> 1).builds())
        .containsExactly(new Build(large, Part.WHOLE));
  }

  @Test
  void aMissingPartIsRebuiltAloneWhateverTheTargetIsNow() {
    List<Slice> large = List.of(slice("a", 3 * TARGET));
    sync(large, TARGET);
    segments.values().removeIf(data -> data.part().index() == 1);
    assertThat(plan(large, 50 * TARGET).builds()).containsExactly(new Build(large, new Part(1, 3)));
  }

  @Test
  void ofTwoSegmentsWithTheSameRowsOnlyTheFirstIsKept() {
    List<Slice> slices = List.of(slice("a", 900));
    sync(slices, TARGET);
    segments.put("twin", segments.get("s0"));
    assertThat(plan(slices, TARGET)).isEqualTo(new Plan(Set.of("s0"), List.of()));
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
              .mapToLong(Build::bytes)
              .sum();
    }
    long total = slices.stream().mapToLong(Slice::bytes).sum();
    assertThat(segments.size())
        .isLessThanOrEqualTo(40 + (int) (2 * total / MirrorSettings.DEFAULT_TARGET_SIZE));
    assertThat((double) (written - total) / total).isLessThanOrEqualTo(6);
  }

  @Test
  void anyHistoryLeavesEachRowGroupInExactlyOneSegmentAndThenRests() {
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
            slices.stream()
                .flatMap(s -> rowGroups(Hashes.ofSlice(s), Part.WHOLE))
                .sorted()
                .toList();
        List<String> held =
            segments.values().stream()
                .flatMap(data -> data.slices().stream().flatMap(s -> rowGroups(s, data.part())))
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
  void sharesAreBalancedByBytes() {
    List<Build> builds =
        Stream.of(5, 4, 3, 3, 1)
            .map(n -> new Build(List.of(slice("f", (long) n << 30)), Part.WHOLE))
            .toList();
    assertThat(new Plan(Set.of(), builds).shares(2))
        .map(share -> share.stream().mapToLong(Build::bytes).sum() >> 30)
        .containsExactly(8L, 8L);
    assertThat(new Plan(Set.of(), builds).shares(Integer.MAX_VALUE)).hasSize(5);
    assertThat(new Plan(Set.of(), List.of()).shares(4)).containsExactly(List.of());
  }

  private Plan plan(List<Slice> slices, long target) {
    return Planner.plan(slices, segments, Optional.empty(), target, slice -> 5);
  }

  private Plan sync(List<Slice> slices, long target) {
    Plan plan = plan(slices, target);
    segments.keySet().retainAll(plan.keep());
    for (Build build : plan.builds()) {
      List<String> hashes = build.slices().stream().map(Hashes::ofSlice).toList();
      segments.put("s" + built++, new Provenance.Data("recipe", hashes, build.part(), ""));
    }
    return plan;
  }

  private static Stream<String> rowGroups(String slice, Part part) {
    return IntStream.range(0, 5).filter(group -> part.holds(group, 5)).mapToObj(g -> slice + g);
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
