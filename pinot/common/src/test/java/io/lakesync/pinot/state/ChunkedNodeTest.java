package io.lakesync.pinot.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.wire.TaskPlan;
import io.lakesync.core.wire.verify.VerificationTaskPlan;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChunkedNodeTest {
  /** The first release refuses any later format with a request to upgrade the minion. */
  private static final int RELEASED_FORMAT = 2;

  @Test
  void aReleasedMinionRefusesBothKindsOfPlanThatHoldTypes() {
    List<Object> plans =
        List.of(
            new TaskPlan("", null, null, "", null, List.of()),
            new VerificationTaskPlan("", null, null, "", null, List.of()));

    assertThat(plans).map(ChunkedNode::formatOf).allMatch(format -> format > RELEASED_FORMAT);
  }
}
