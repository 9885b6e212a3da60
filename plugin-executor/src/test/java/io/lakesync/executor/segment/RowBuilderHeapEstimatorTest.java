package io.lakesync.executor.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RowBuilderHeapEstimatorTest {
  @Test
  void theEstimateFollowsTheDistinctValuesAndNotTheRows() {
    long one = estimate(1, row -> row);

    assertThat(estimate(50_000, row -> row % 10)).isEqualTo(10 * one);
    assertThat(estimate(50_000, row -> row)).isCloseTo(50_000 * one, withinPercentage(25));
    assertThat(estimate(5_000, row -> new Object[] {row, -row}))
        .isCloseTo(10_000 * one, withinPercentage(25));
    assertThat(estimate(5_000, row -> row + "x".repeat(1000))).isGreaterThan(5_000 * 2_000);
  }

  private static long estimate(int rows, LongFunction<Object> values) {
    RowBuilderHeapEstimator estimator = new RowBuilderHeapEstimator(1);
    LongStream.range(0, rows).forEach(row -> estimator.add(0, values.apply(row)));
    return estimator.bytes();
  }
}
