package io.lakesync.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PinotPartitionSlicePackerTest {
  private static final long TARGET = 1_000_000;

  private final List<Slice> slices = new ArrayList<>();
  private final Map<String, Set<Integer>> partitionsBySliceHash = new HashMap<>();
  private final Map<String, Provenance.Data> segments = new LinkedHashMap<>();
  private int built;

  @Test
  void filesOfOnePartitionEachAreMergedButNeverAcrossPartitions() {
    Random random = new Random(1);
    for (int commit = 0; commit < 300; commit++) {
      slices.removeIf(slice -> random.nextInt(200) == 0);
      for (int i = 0; i < 3; i++) {
        add("", Set.of(random.nextInt(4)));
      }
      sync();
      assertThat(segments.values()).allMatch(segment -> partitionsOf(segment).size() == 1);
      assertThat(segments.values().stream().flatMap(segment -> segment.slices().stream()))
          .hasSameSizeAs(slices)
          .doesNotHaveDuplicates();
    }
    assertThat(slices).hasSizeGreaterThan(300);
    assertThat(segments).hasSizeLessThan(80);
  }

  @Test
  void filesOfSeveralPartitionsAreMergedOnlyWithEachOther() {
    for (int i = 0; i < 8; i++) {
      add("", Set.of(0));
      add("", Set.of(0, 1));
    }
    assertThat(sync().builds()).hasSize(16);
    sync();
    assertThat(segments.values())
        .map(this::partitionsOf)
        .containsExactlyInAnyOrder(Set.of(0), Set.of(0, 1));
  }

  @Test
  void whatIsLeftOfASegmentStaysTogether() {
    IntStream.range(0, 8).forEach(i -> add("", Set.of(2)));
    sync();
    sync();
    slices.remove(0);
    assertThat(sync().builds()).map(build -> build.slices().size()).containsExactly(7);
  }

  @Test
  void tooManyNewFilesArePackedByTheSourcesPartitions() {
    IntStream.range(0, 2 * PinotPartitionSlicePacker.MAX_EXTRA_SEGMENTS)
        .forEach(i -> add("bucket=" + i % 4, Set.of(i % 4)));
    sync();
    assertThat(segments.values())
        .map(this::partitionsOf)
        .containsExactlyInAnyOrder(Set.of(0), Set.of(1), Set.of(2), Set.of(3));
  }

  @Test
  void tooManySourcePartitionsArePackedAsInAnyTable() {
    IntStream.range(0, 2 * Provenance.MAX_SLICES).forEach(i -> add("key=" + i, Set.of(i % 4)));
    assertThat(sync().builds()).hasSize(2);
  }

  private void add(String sourcePartition, Set<Integer> partitions) {
    Slice slice = new Slice("f" + partitionsBySliceHash.size(), sourcePartition, 100, true, "");
    slices.add(slice);
    partitionsBySliceHash.put(Hashes.ofSlice(slice), partitions);
  }

  private Plan sync() {
    PinotPartitionsBySlice known = new PinotPartitionsBySlice();
    segments.values().forEach(segment -> known.learn(segment, partitionsOf(segment)));
    Plan plan = TestPlanner.of(TARGET, 1).plan(slices, segments, Optional.of(known));
    segments.keySet().retainAll(plan.keep());
    plan.builds().forEach(spec -> segments.put("s" + built++, TestPlanner.provenance(spec)));
    return plan;
  }

  private Set<Integer> partitionsOf(Provenance.Data segment) {
    return segment.slices().stream()
        .flatMap(hash -> partitionsBySliceHash.getOrDefault(hash, Set.of()).stream())
        .collect(Collectors.toSet());
  }
}
