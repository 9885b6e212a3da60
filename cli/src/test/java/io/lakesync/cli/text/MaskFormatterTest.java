package io.lakesync.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.wire.status.MirrorHealth;
import java.util.List;
import org.junit.jupiter.api.Test;

class MaskFormatterTest {
  @Test
  void itSaysWhichWayAndWhyUnlessTheControllerDoesNot() {
    assertThat(MaskFormatter.choice(MaskChoice.off("lakesync.masks is false")))
        .containsExactly(
            List.of("Masks", "off, so deletes rebuild segments, because lakesync.masks is false"));
    assertThat(MaskFormatter.choice(null)).isEmpty();
  }

  @Test
  void maskedRowsComeWithTheTimeLeftOrTheDelay() {
    MirrorHealth.Masks masks = new MirrorHealth.Masks(MaskChoice.ON, 1, 1_204, 0L, 600_000L);

    assertThat(MaskFormatter.maskedRows(masks, 0))
        .containsExactly(
            List.of("Masked", "1,204 rows in 1 segment; the oldest must be erased within 10 min"));
    assertThat(MaskFormatter.maskedRows(masks, 630_000))
        .containsExactly(
            List.of("Masked", "1,204 rows in 1 segment; the oldest had to be erased 30 s ago"));
    assertThat(MaskFormatter.maskedRows(new MirrorHealth.Masks(MaskChoice.ON, 0, 0, null, null), 0))
        .isEmpty();
  }
}
