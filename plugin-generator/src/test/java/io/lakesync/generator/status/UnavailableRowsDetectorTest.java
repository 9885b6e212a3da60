package io.lakesync.generator.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SegmentPlacement;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class UnavailableRowsDetectorTest {
  private static final String HALF_ONLINE = SegmentNames.data("mybbqzm08q343o", 0);
  private static final String OFFLINE = SegmentNames.data("mybbqzm08q343o", 1);

  @Test
  void aLiveSegmentThatNoServerHasIsAnOutage() {
    assertThat(
            UnavailableRowsDetector.offlineSegments(showing(HALF_ONLINE, OFFLINE))
                .orElseThrow()
                .message())
        .startsWith("No server has 1 of its 2 segments online");
  }

  @Test
  void oneLostReplicaOrAHiddenSegmentIsNone() {
    assertThat(UnavailableRowsDetector.offlineSegments(showing(HALF_ONLINE))).isEmpty();
  }

  private static LineageAndPlacement showing(String... visible) {
    Map<String, SegmentPlacement.Replicas> assigned =
        Map.of(
            HALF_ONLINE,
            new SegmentPlacement.Replicas(2, 1, 0),
            OFFLINE,
            new SegmentPlacement.Replicas(2, 0, 1));
    return new LineageAndPlacement(
        new Lineage(0, Map.of()),
        new SegmentPlacement(assigned, false, 0, 0, new SegmentPlacement.Version(0, 0, Set.of())),
        Set.of(visible));
  }
}
