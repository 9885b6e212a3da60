package io.lakesync.cli.units;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.wire.status.MirrorStatus.Load;
import io.lakesync.core.wire.status.MirrorStatus.Swap;
import org.junit.jupiter.api.Test;

class LoadRateFormatterTest {
  @Test
  void aLoadShowsItsRateAndOnceASegmentIsUploadedTheTimeLeft() {
    assertThat(LoadRateFormatter.suffix(new Swap("s", "1", 8, 0))).isEmpty();
    assertThat(rate(0, Load.estimate(4_000, 5_000_000, 0, 8))).isEqualTo(", 1,250,000 rows/s");
    assertThat(rate(2, Load.estimate(60_000, 6_000_000, 2, 6)))
        .isEqualTo(", 100,000 rows/s, 3 min left");
    assertThat(rate(8, Load.estimate(60_000, 6_000_000, 8, 0))).isEmpty();
  }

  private static String rate(int uploaded, Load load) {
    return LoadRateFormatter.suffix(new Swap("s", "1", 8, uploaded, load));
  }
}
