package io.lakesync.generator.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.wire.status.DryRun;
import io.lakesync.generator.pinot.SegmentRowsAndBytes;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DryRunnerTest {
  @Test
  void aMaskedSegmentCountsItsOwnRowsAndItsBasesBytes() {
    String base = SegmentNames.data("aaaaaaaaaaaaaa", 0);
    String masked = SegmentNames.masked("bbbbbbbbbbbbbb", 0, base);
    Map<String, SegmentRowsAndBytes> sizes =
        Map.of(base, new SegmentRowsAndBytes(100, 5_000), masked, new SegmentRowsAndBytes(97, 200));

    assertThat(DryRunner.segments(List.of(masked), sizes))
        .isEqualTo(new DryRun.Segments(List.of(masked), 97, 5_200));
  }
}
