package io.lakesync.generator.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.wire.status.SwapHistory;
import io.lakesync.pinot.PinotJson;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoredSwapHistoryTest {
  @Test
  void aHistoryFromBeforeMasksOpensAndGoesOn() {
    String stored =
        """
        {"count":1,"rows":10,"bytes":7,"recent":[{"id":"a","snapshot":"1","began":1,
        "committed":2,"built":1,"dropped":0,"rows":10,"bytes":7}]}
        """;
    SwapHistory.Entry next = new SwapHistory.Entry("b", "2", 3, 4, 0, 0, 0, 0, 1, 3);

    assertThat(PinotJson.fromJson(stored, SwapHistory.class).plus(next))
        .isEqualTo(
            new SwapHistory(
                2,
                10,
                7,
                3,
                List.of(next, new SwapHistory.Entry("a", "1", 1, 2, 1, 0, 10, 7, 0, 0))));
  }
}
