package io.lakesync.cli.units;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class QuantityFormatterTest {
  @Test
  void sizesAndTimesTakeTheLargestUnitThatFits() {
    assertThat(
            LongStream.of(0, 1023, 1536, 128L << 20, Long.MAX_VALUE)
                .mapToObj(QuantityFormatter::bytes))
        .containsExactly("0 B", "1023 B", "1.5 KB", "128.0 MB", "8.0 EB");
    assertThat(
            LongStream.of(-5, 119_999, 120_000, 7_200_000, 259_200_000)
                .mapToObj(QuantityFormatter::time))
        .containsExactly("0 s", "119 s", "2 min", "2 h", "3 days");
  }
}
