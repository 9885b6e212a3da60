package io.lakesync.generator.verify;

import io.lakesync.core.plan.SliceCoverage;
import io.lakesync.core.plan.UnchangedPartFinder;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.verify.VerificationFinding;
import io.lakesync.core.wire.verify.VerificationUnit;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What a verification makes of a {@link SliceCoverage}, before any rows are read.
 *
 * @param units what the minions are to compare, the newest segments first
 * @param findings the slices that no segment holds, and the segments that should not be there
 */
record VerificationUnitsAndGaps(List<VerificationUnit> units, List<VerificationFinding> findings) {
  /**
   * Takes the visible segments other than the head, each with its provenance if that has the head's
   * recipe and layout.
   *
   * @param servers gives the servers that have a segment
   */
  static VerificationUnitsAndGaps of(
      List<Slice> listed,
      BiFunction<Slice, Part, BitSet> deletedRows,
      SortedMap<String, Optional<Provenance.Data>> segments,
      Function<String, Map<String, String>> servers) {
    Map<String, Provenance.Data> ours = new TreeMap<>();
    Set<String> extra = new TreeSet<>();
    segments.forEach(
        (name, provenance) ->
            provenance.ifPresentOrElse(data -> ours.put(name, data), () -> extra.add(name)));
    List<Slice> slices = SliceCoverage.inHalves(listed, ours.values());
    SliceCoverage coverage =
        new SliceCoverage(
            slices, new UnchangedPartFinder(deletedRows, ours).segmentsAsOf(slices, Set.of()));
    extra.addAll(coverage.surplus());

    List<VerificationFinding> findings = new ArrayList<>();
    if (!extra.isEmpty()) {
      findings.add(
          VerificationFinding.of(
              VerificationFinding.Kind.EXTRA,
              List.copyOf(extra),
              "Queries see rows here that are not the snapshot's, or that another segment has."));
    }
    long missing =
        coverage.uncovered().size()
            + coverage.covered().stream().filter(held -> !held.missing().isEmpty()).count();
    if (missing > 0) {
      findings.add(
          VerificationFinding.of(
              VerificationFinding.Kind.MISSING,
              List.of(),
              "No segment holds %s of the snapshot's %s slices, or a part of them."
                  .formatted(missing, slices.size())));
    }
    List<VerificationUnit> units = new ArrayList<>();
    coverage.covered().forEach(covered -> units.add(unit(covered, servers)));
    // The newest segments are the likeliest to be replaced before a task gets to them.
    Collections.reverse(units);
    return new VerificationUnitsAndGaps(units, findings);
  }

  private static VerificationUnit unit(
      SliceCoverage.CoveredSlices covered, Function<String, Map<String, String>> servers) {
    return new VerificationUnit(
        covered.slices(),
        covered.segments().entrySet().stream()
            .map(
                s ->
                    new VerificationUnit.Segment(
                        s.getKey(),
                        s.getValue().part(),
                        s.getValue().partition(),
                        servers.apply(s.getKey())))
            .toList());
  }
}
