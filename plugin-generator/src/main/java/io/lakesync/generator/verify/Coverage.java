package io.lakesync.generator.verify;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.verify.VerificationFinding;
import io.lakesync.core.wire.verify.VerificationUnit;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;

/**
 * How the segments that queries see cover a snapshot, going by their provenance alone.
 *
 * @param checks one for each set of segments that claims some slices, the newest first
 * @param findings the slices that none claims, and the segments with no claim of their own
 */
record Coverage(List<VerificationUnit> checks, List<VerificationFinding> findings) {

  /** Takes the segments other than the head, each with its provenance if that has the recipe. */
  static Coverage of(
      List<Slice> slices,
      SortedMap<String, Optional<Provenance.Data>> segments,
      Function<String, Map<String, String>> servers) {
    Claims claims = new Claims(slices);
    List<String> extra = new ArrayList<>();
    segments.forEach(
        (name, data) -> {
          if (data.isEmpty()
              || !claims.add(
                  data.get().slices(),
                  new VerificationUnit.Segment(name, data.get().part(), servers.apply(name)))) {
            extra.add(name);
          }
        });
    List<VerificationFinding> findings = new ArrayList<>();
    if (!extra.isEmpty()) {
      findings.add(
          VerificationFinding.of(
              VerificationFinding.Kind.EXTRA,
              extra,
              "Queries see rows here that are not the snapshot's, or that another segment has."));
    }
    if (claims.missing() > 0) {
      findings.add(
          VerificationFinding.of(
              VerificationFinding.Kind.MISSING,
              List.of(),
              "No segment holds %s of the snapshot's %s slices, or a part of them."
                  .formatted(claims.missing(), slices.size())));
    }
    // The newest segments are the likeliest to be replaced before a task gets to them.
    Collections.reverse(claims.checks);
    return new Coverage(claims.checks, findings);
  }

  private static final class Claims {
    private final Map<String, Slice> unclaimed = new HashMap<>();
    private final Map<String, VerificationUnit> splits = new HashMap<>();
    private final List<VerificationUnit> checks = new ArrayList<>();

    Claims(List<Slice> slices) {
      slices.forEach(slice -> unclaimed.put(Hashes.ofSlice(slice), slice));
    }

    /** False if the snapshot lacks any of it, or another segment has claimed that. */
    boolean add(List<String> hashes, VerificationUnit.Segment segment) {
      VerificationUnit split = splits.get(hashes.get(0));
      if (split != null) {
        return split.parts() == segment.part().count()
            && split.segments().stream().noneMatch(other -> other.part().equals(segment.part()))
            && split.segments().add(segment);
      }
      if (!unclaimed.keySet().containsAll(hashes)) {
        return false;
      }
      VerificationUnit check =
          new VerificationUnit(
              hashes.stream().distinct().map(unclaimed::remove).toList(),
              new ArrayList<>(List.of(segment)));
      if (check.parts() > 1) {
        splits.put(hashes.get(0), check);
      }
      return checks.add(check);
    }

    long missing() {
      return unclaimed.size()
          + splits.values().stream().filter(s -> s.segments().size() < s.parts()).count();
    }
  }
}
