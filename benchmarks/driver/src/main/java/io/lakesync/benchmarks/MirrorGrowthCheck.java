package io.lakesync.benchmarks;

import io.lakesync.benchmarks.MirrorFootprint.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Judges from samples whether a mirror keeps growing while its live rows stay the same. */
final class MirrorGrowthCheck {
  /** The grace period, the tombstone time and the clean-up's rounds add up to about 15 seconds. */
  private static final Duration LONGEST_LEFTOVER = Duration.ofSeconds(60);

  /** Of bytes, against the first load. Masked rows alone may make it 1.25. */
  private static final double MOST_SERVER_BYTES = 1.5;

  /** Archives also vary with how well a segment compresses, here from 33 to 52 bytes a row. */
  private static final double MOST_DEEP_STORE_BYTES = 2;

  /** The mean of the last fifth of the samples, against that of the middle fifth. */
  private static final double MOST_GROWTH = 1.15;

  private final Sample firstLoad;
  private final List<Sample> samples = new ArrayList<>();
  private final Map<String, Instant> leftoverSince = new HashMap<>();
  private Duration longestLeftover = Duration.ZERO;
  private String oldestLeftover = "";

  MirrorGrowthCheck(Sample firstLoad) {
    this.firstLoad = firstLoad;
  }

  void add(Sample sample) {
    samples.add(sample);
    timeLeftovers(sample);
  }

  /** Times the leftovers of one more sample. True once none is left, or one has stayed too long. */
  boolean cleanupIsDecidedBy(Sample sample) {
    timeLeftovers(sample);
    return sample.leftovers().isEmpty() || isCleanupLate();
  }

  private boolean isCleanupLate() {
    return longestLeftover.compareTo(LONGEST_LEFTOVER) > 0;
  }

  private void timeLeftovers(Sample sample) {
    Instant now = Instant.now();
    leftoverSince.keySet().retainAll(sample.leftovers());
    for (String leftover : sample.leftovers()) {
      Duration age = Duration.between(leftoverSince.computeIfAbsent(leftover, first -> now), now);
      if (age.compareTo(longestLeftover) > 0) {
        longestLeftover = age;
        oldestLeftover = leftover;
      }
    }
  }

  /**
   * Prints the figures, and returns the failures.
   *
   * @param warmedUp whether the middle fifth comes after the tiers of small segments have filled
   */
  List<String> judge(boolean warmedUp) {
    System.out.println("the oldest leftover was seen for " + longestLeftover.toSeconds() + " s");
    List<String> failures = new ArrayList<>();
    if (isCleanupLate()) {
      failures.add(
          "After %s s, this was still there: %s"
              .formatted(longestLeftover.toSeconds(), oldestLeftover));
    }
    judge("live segments", Sample::liveSegments, Double.POSITIVE_INFINITY, warmedUp, failures);
    judge("bytes on the server's disk", Sample::serverBytes, MOST_SERVER_BYTES, warmedUp, failures);
    judge(
        "bytes in the deep store",
        Sample::deepStoreBytes,
        MOST_DEEP_STORE_BYTES,
        warmedUp,
        failures);
    return failures;
  }

  private void judge(
      String name,
      ToLongFunction<Sample> measure,
      double mostAgainstFirstLoad,
      boolean warmedUp,
      List<String> failures) {
    long first = measure.applyAsLong(firstLoad);
    long peak = samples.stream().mapToLong(measure).max().orElseThrow();
    double middle = meanOfFifth(2, measure);
    double last = meanOfFifth(4, measure);
    String figures =
        String.format(
            Locale.ROOT,
            "%s: %d at first and %d at most; on average %.1f in the middle fifth and %.1f in the"
                + " last, %.2f times as many",
            name,
            first,
            peak,
            middle,
            last,
            last / middle);
    System.out.println(figures);
    if (peak > mostAgainstFirstLoad * first || (warmedUp && last > MOST_GROWTH * middle)) {
      failures.add("Too much growth in " + figures);
    }
  }

  private double meanOfFifth(int index, ToLongFunction<Sample> measure) {
    return samples.subList(index * samples.size() / 5, (index + 1) * samples.size() / 5).stream()
        .mapToLong(measure)
        .average()
        .orElseThrow();
  }
}
