package io.lakesync.core.swap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LineageAndPlacementTest {
  @Test
  void anOpenSwapsSegmentsAreAwaitedBeforeTheirUploadAndARetiredOnesAreNot() {
    Lineage lineage =
        new Lineage(0, Map.of())
            .with(new Lineage.Swap("a", Lineage.Phase.RETIRED, List.of(), List.of("old"), 0))
            .with(new Lineage.Swap("b", Lineage.Phase.OPEN, List.of(), List.of("new"), 0));
    SegmentPlacement placement =
        new SegmentPlacement(Map.of(), false, 0, 0, new SegmentPlacement.Version(0, 0, Set.of()));

    assertThat(new LineageAndPlacement(lineage, placement, Set.of("live")).visibleOrAwaited())
        .containsExactlyInAnyOrder("live", "new");
  }
}
