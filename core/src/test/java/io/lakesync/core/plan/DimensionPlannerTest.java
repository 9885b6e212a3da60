package io.lakesync.core.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Slice;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DimensionPlannerTest {
  private final DimensionPlanner planner = new DimensionPlanner("swap", TestPlanner.VERSION, 1000);

  @Test
  void anyChangeRebuildsTheOneSegmentAndNoChangeKeepsIt() {
    SegmentSpec first = planner.plan(slices(3, 10), Map.of()).builds().get(0);
    Map<String, Provenance.Data> existing = Map.of("old", TestPlanner.provenance(first));

    assertThat(planner.plan(slices(3, 10), existing).keep()).containsExactly("old");
    assertThat(planner.plan(slices(3, 10), existing).builds()).isEmpty();
    for (List<Slice> changed : List.of(slices(2, 10), slices(4, 10))) {
      Plan plan = planner.plan(changed, existing);
      assertThat(plan.keep()).isEmpty();
      assertThat(plan.masks()).isEmpty();
      assertThat(plan.builds()).extracting(SegmentSpec::slices).containsExactly(changed);
    }
    assertThat(planner.plan(List.of(), existing).keep()).isEmpty();
    assertThat(planner.plan(List.of(), existing).builds()).isEmpty();
  }

  @Test
  void aSourcePastTheLimitsIsRefusedBeforeAnythingIsRead() {
    assertThat(planner.plan(slices(2, 2500), Map.of()).builds()).hasSize(1);
    assertThatThrownBy(() -> planner.plan(slices(2, 2501), Map.of()))
        .hasMessageContainingAll("5002 bytes", "quota.storage of 1000");
    assertThat(planner.plan(slices(2048, 1), Map.of()).builds()).hasSize(1);
    assertThatThrownBy(() -> planner.plan(slices(2049, 1), Map.of()))
        .hasMessageContainingAll("2049 files", "Compact it");
  }

  private static List<Slice> slices(int count, long bytes) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Slice("f" + i, "", bytes, true, ""))
        .toList();
  }
}
