package io.lakesync.it.chaos;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.lakesync.testing.Checksum;
import io.lakesync.testing.MaskedName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a chaos run did and saw.
 *
 * @param planned how many faults there should have been
 * @param versions the checksums of the source's versions
 * @param convergence how long after the last fault the mirror had the last version, if it did
 * @param masksAvailable whether the servers could serve masks
 * @param unreferenced the bases, row maps and segment metadata that nothing referred to at the end
 */
record ChaosReport(
    int planned,
    List<FaultInjector.InjectedFault> injected,
    List<Checksum> versions,
    List<QueryClient.Answer> answers,
    Optional<Duration> convergence,
    boolean masksAvailable,
    Set<String> unreferenced) {
  private static final double LEAST_COMPLETE = 0.9;
  private static final int WRONG_SHOWN = 20;

  boolean passed() {
    return injected.size() == planned
        && wrong().isEmpty()
        && shareComplete() >= LEAST_COMPLETE
        && convergence.isPresent()
        && (!masksAvailable || swapsWithMasks() > 0)
        && unreferenced.isEmpty();
  }

  /** The complete answers that no version has. */
  List<QueryClient.Answer> wrong() {
    Set<Checksum> known = Set.copyOf(versions);
    return answers.stream()
        .filter(answer -> answer.checksum().filter(sum -> !known.contains(sum)).isPresent())
        .toList();
  }

  double shareComplete() {
    return (double) complete().count() / answers.size();
  }

  /** Each version after the first that a query saw took a swap of its own. */
  long swaps() {
    return complete().distinct().filter(versions::contains).count() - 1;
  }

  /** The swaps that made a mask which some query saw. */
  long swapsWithMasks() {
    return answers.stream()
        .flatMap(answer -> MaskedName.among(answer.segments()).stream())
        .map(MaskedName::swap)
        .distinct()
        .count();
  }

  long duringSwaps() {
    return injected.stream().filter(FaultInjector.InjectedFault::duringSwap).count();
  }

  @Override
  public String toString() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Faults: %s of %s, of which %s met an open swap"
            .formatted(injected.size(), planned, duringSwaps()));
    tally(injected.stream().map(fault -> fault.fault().toString()), lines);
    lines.add("Source commits: " + versions.size());
    lines.add("Swaps committed, as seen by queries: " + swaps());
    lines.add("Answers: " + answers.size());
    tally(
        answers.stream().filter(a -> a.checksum().isPresent()).map(a -> "complete, " + a.engine()),
        lines);
    lines.add(String.format(Locale.ROOT, "Complete: %.1f%%", 100 * shareComplete()));
    tally(
        answers.stream().filter(a -> a.checksum().isEmpty()).map(QueryClient.Answer::complaint),
        lines);
    lines.add("Wrong answers: " + wrong().size());
    wrong().stream()
        .limit(WRONG_SHOWN)
        .forEach(
            a ->
                lines.add(
                    "  %s %s %s from %s"
                        .formatted(a.at(), a.engine(), a.checksum().get(), a.segments())));
    lines.add(
        "Converged with no help: "
            + convergence.map(time -> "yes, in " + time.toSeconds() + " s").orElse("no"));
    if (masksAvailable) {
      describeMasks(lines);
    }
    return String.join("\n", lines);
  }

  private void describeMasks(List<String> lines) {
    long fromMasks =
        answers.stream().filter(answer -> !MaskedName.among(answer.segments()).isEmpty()).count();
    lines.add("Swaps that made masks, as seen by queries: " + swapsWithMasks());
    lines.add("Complete answers from masked segments: " + fromMasks);
    lines.add("Left with nothing that refers to them: " + unreferenced.size());
    unreferenced.forEach(leftover -> lines.add("  " + leftover));
  }

  private Stream<Checksum> complete() {
    return answers.stream().flatMap(answer -> answer.checksum().stream());
  }

  private static void tally(Stream<String> kinds, List<String> lines) {
    kinds
        .collect(groupingBy(kind -> kind, TreeMap::new, counting()))
        .forEach((kind, count) -> lines.add("  " + kind + ": " + count));
  }
}
