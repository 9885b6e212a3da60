package io.lakesync.core.plan;

import static io.lakesync.core.plan.PlannedMirror.TARGET;
import static io.lakesync.core.plan.PlannedMirror.built;
import static io.lakesync.core.plan.PlannedMirror.file;
import static io.lakesync.core.plan.PlannedMirror.files;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plans for a table whose key has four partitions. */
class PartitionPlanningTest {
  private static final Slice A = file("a", TARGET);
  private static final Slice B = file("b", TARGET);

  private final PlannedMirror mirror = new PlannedMirror(true);

  @BeforeEach
  void partition() {
    mirror.partitions = 4;
  }

  @ParameterizedTest
  @CsvSource({"4, 4", "8, 2", "64, 2"})
  void aReadTakesATargetForEachPartitionButAtMostEight(int partitions, int reads) {
    mirror.partitions = partitions;

    Plan plan = mirror.sync(files(16, TARGET));

    assertThat(plan.builds()).hasSize(reads).allMatch(spec -> spec.names().size() == partitions);
    assertThat(mirror.segments.values().stream().filter(data -> data.partition() == 3))
        .hasSize(reads);
    assertThat(mirror.segments).hasSize(reads * partitions);
  }

  @Test
  void eachPartOfALargeFileHasEveryPartition() {
    Plan plan = mirror.sync(file("large", 8 * TARGET));

    assertThat(plan.builds())
        .map(SegmentSpec::part)
        .containsExactly(Part.ofRows(0, 2), Part.ofRows(1, 2));
    assertThat(mirror.segments).hasSize(8);
  }

  @Test
  void aLostSegmentIsRebuiltAloneWhileItsSiblingsAreMasked() {
    mirror.sync(A, B);
    mirror.segments.values().removeIf(data -> data.partition() == 2);

    Plan plan = mirror.sync(mirror.deleting(A, 1));

    assertThat(plan.masks()).hasSize(3);
    assertThat(plan.builds())
        .map(spec -> List.copyOf(spec.byPartition().keySet()))
        .containsExactly(List.of(2));
    assertThat(mirror.sync(mirror.deleting(A, 1)).keep()).hasSize(4);
  }

  @Test
  void appendsAreMergedInWholeReadsAndAnInterruptedMergeGoesOn() {
    List<Slice> slices = new ArrayList<>();
    for (Slice slice : files(7, 10)) {
      slices.add(slice);
      assertThat(built(mirror.sync(slices))).containsExactly(slice);
    }
    assertThat(mirror.segments).hasSize(28);
    slices.add(file("eighth", 10));
    Map<String, Provenance.Data> uploadsFirst =
        new LinkedHashMap<>(mirror.made(mirror.plan(slices)));
    uploadsFirst.values().removeIf(data -> data.partition() % 2 == 1);
    uploadsFirst.putAll(mirror.segments);
    mirror.segments.clear();
    mirror.segments.putAll(uploadsFirst);

    Plan resumed = mirror.sync(slices);

    assertThat(resumed.builds())
        .map(spec -> List.copyOf(spec.byPartition().keySet()))
        .containsExactly(List.of(1, 3));
    assertThat(mirror.segments.values()).hasSize(4).allMatch(data -> data.slices().size() == 8);
  }

  @Test
  void onePartitionThatIsDueCompactsAllOfItsRead() {
    mirror.sync(A, B);
    Slice changed = mirror.deleting(A, 1);
    assertThat(mirror.sync(changed, B).masks()).hasSize(4);
    mirror.segments.replaceAll(
        (name, data) -> data.masking(data.partition() == 1 ? 20 : 1, 100, 0));

    Plan plan = mirror.sync(changed, B);

    assertThat(plan.keep()).isEmpty();
    assertThat(plan.builds()).map(spec -> spec.names().size()).containsExactly(4);
  }

  @Test
  void theLimitsOnSegmentsAndFilesCountEveryPartition() {
    mirror.partitions = 256;
    assertThatThrownBy(() -> mirror.plan(files(196, 8 * TARGET)))
        .hasMessageContaining("50176 segments")
        .hasMessageContaining("lower numPartitions");
    TestPlanner.version(8).requireWithinLimit(300_000);
    assertThatThrownBy(() -> TestPlanner.version(8).requireWithinLimit(300_001))
        .hasMessageContaining("the limit with 8 partitions");
  }
}
