package io.lakesync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
  /** Raise it for a soak: {@code -Dhistories=1000000}. */
  private static final int HISTORIES = Integer.getInteger("histories", 3_000);

  /** The search for a history that needs a safeguard ends with the first, or after this many. */
  private static final int HISTORIES_TO_SEARCH = 20_000;

  @Test
  void everyQuerySeesOneSnapshotAndTheMirrorConverges() {
    long commits = 0;
    long crashes = 0;
    long overlaps = 0;
    long answers = 0;
    long maskedAnswers = 0;
    long compactions = 0;
    long refusedMasks = 0;
    long partitions = 0;
    long rowParts = 0;
    long overweight = 0;
    long incrementalPlans = 0;
    long withUnreadSegments = 0;
    for (int seed = 0; seed < HISTORIES; seed++) {
      SimulatedHistory history = new SimulatedHistory(seed, Set.of());
      try {
        history.play();
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("Seed " + seed + ": " + e.getMessage(), e);
      }
      commits += history.pinot.commits;
      crashes += history.crashes;
      overlaps += history.overlaps;
      answers += history.queries.answers;
      maskedAnswers += history.queries.maskedAnswers;
      compactions += history.compactions;
      for (IncrementalPlanChecker controller : history.controllers) {
        incrementalPlans += controller.incrementalPlans;
        withUnreadSegments += controller.plansWithUnreadSegments;
      }
      refusedMasks += history.minions.publisher.swapsWithUnmaskableBases();
      partitions += history.minions.partitionsBuilt;
      rowParts += history.minions.rowPartsBuilt;
      overweight += history.minions.overweightBySwap.size();
    }
    System.out.printf(
        "%s histories: %s commits, %s crashes, %s overlapping controller calls, %s answers%n",
        HISTORIES, commits, crashes, overlaps, answers);
    assertThat(List.of(commits, crashes, overlaps, answers)).allMatch(n -> n > 2L * HISTORIES);
    System.out.printf(
        "%s answers with masked rows, %s compaction runs, %s swaps with an unmaskable base%n",
        maskedAnswers, compactions, refusedMasks);
    assertThat(List.of(maskedAnswers, compactions, refusedMasks)).allMatch(n -> n > HISTORIES / 20);
    System.out.printf(
        "%s partitions and %s parts by rows built, %s swaps with an overweight file%n",
        partitions, rowParts, overweight);
    assertThat(List.of(partitions, rowParts, overweight)).allMatch(n -> n > HISTORIES / 20);
    System.out.printf(
        "%s incremental plans equalled the full ones, %s of them with segments left unread%n",
        incrementalPlans, withUnreadSegments);
    assertThat(List.of(incrementalPlans, withUnreadSegments)).allMatch(n -> n > HISTORIES / 20);
  }

  @ParameterizedTest
  @EnumSource
  void withoutThisSafeguardSomeHistoryBreaksAPromise(Safeguard safeguard) {
    Optional<String> broken =
        LongStream.range(0, HISTORIES_TO_SEARCH)
            .mapToObj(seed -> breach(seed, safeguard))
            .flatMap(Optional::stream)
            .findFirst();
    System.out.println("Without " + safeguard + ", " + broken.orElse("nothing breaks"));
    assertThat(broken).isPresent();
  }

  private static Optional<String> breach(long seed, Safeguard removed) {
    try {
      new SimulatedHistory(seed, Set.of(removed)).play();
      return Optional.empty();
    } catch (AssertionError e) {
      // With every safeguard, the same seed has to pass.
      new SimulatedHistory(seed, Set.of()).play();
      return Optional.of("seed " + seed + ": " + e.getMessage().lines().findFirst().orElse(""));
    }
  }
}
