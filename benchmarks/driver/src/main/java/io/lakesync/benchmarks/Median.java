package io.lakesync.benchmarks;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The middle one of some measurements, or the lower of the middle two. */
final class Median {
  private Median() {}

  static <T> double of(List<T> measurements, ToDoubleFunction<T> figure) {
    double[] sorted = measurements.stream().mapToDouble(figure).sorted().toArray();
    return sorted[(sorted.length - 1) / 2];
  }
}
