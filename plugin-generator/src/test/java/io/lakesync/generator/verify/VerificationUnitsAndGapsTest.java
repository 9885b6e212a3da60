package io.lakesync.generator.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.RecordedLayout;
import io.lakesync.core.wire.verify.VerificationFinding;
import io.lakesync.core.wire.verify.VerificationFinding.Kind;
import io.lakesync.core.wire.verify.VerificationUnit;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VerificationUnitsAndGapsTest {
  private final SortedMap<String, Optional<Provenance.Data>> segments = new TreeMap<>();

  @Test
  void packedSlicesAndAllPartsCoverASnapshotWithTheNewestUnitFirst() {
    holds("1", new Part(1, 2), "a");
    holds("2", new Part(0, 2), "a");
    holds("3", Part.WHOLE, "b", "c");
    VerificationUnitsAndGaps coverage = coverage("a", "b", "c");
    assertThat(coverage.findings()).isEmpty();
    assertThat(coverage.units())
        .extracting(VerificationUnit::names, VerificationUnit::slices)
        .containsExactly(
            tuple(List.of("3"), slices("b", "c")), tuple(List.of("1", "2"), slices("a")));
  }

  @Test
  void aSliceOrAPartThatNoSegmentHoldsIsMissing() {
    holds("1", new Part(0, 2), "a");
    holds("2", Part.WHOLE, "b");
    assertThat(coverage("a", "b", "c").findings())
        .singleElement()
        .matches(finding -> finding.kind() == Kind.MISSING)
        .matches(finding -> finding.message().contains("2 of the snapshot's 3"));
  }

  @Test
  void aSegmentThatRepeatsRowsOrHasOthersIsExtra() {
    holds("1", new Part(0, 2), "a");
    holds("2", new Part(1, 2), "a");
    holds("3", Part.WHOLE, "b");
    holds("again", Part.WHOLE, "b");
    holds("part again", new Part(1, 2), "a");
    holds("split otherwise", new Part(2, 3), "a");
    holds("stale", Part.WHOLE, "gone");
    holds("unsplit", Part.WHOLE, "a");
    segments.put("upload", Optional.empty());
    assertThat(coverage("a", "b").findings())
        .extracting(VerificationFinding::kind, VerificationFinding::segments)
        .containsExactly(
            tuple(
                Kind.EXTRA,
                List.of("again", "part again", "split otherwise", "stale", "unsplit", "upload")));
  }

  private void holds(String segment, Part part, String... ids) {
    List<String> hashes = slices(ids).stream().map(Hashes::ofSlice).toList();
    segments.put(
        segment, Optional.of(new Provenance.Data("recipe", hashes, part, RecordedLayout.NONE)));
  }

  private VerificationUnitsAndGaps coverage(String... ids) {
    return VerificationUnitsAndGaps.of(
        slices(ids), (slice, part) -> new BitSet(), segments, segment -> Map.of());
  }

  private static List<Slice> slices(String... ids) {
    return Stream.of(ids).map(id -> new Slice(id, "", 1, true, "")).toList();
  }
}
