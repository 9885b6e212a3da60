package io.lakesync.executor.verify;

import io.lakesync.core.wire.verify.VerificationFinding;
import io.lakesync.core.wire.verify.VerificationFinding.Kind;
import io.lakesync.core.wire.verify.VerificationUnit;
import io.lakesync.lake.api.Part;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Carries out one check. A match takes the format's library alone. Without one, LakeSync's own
 * reader reads the source too: it tells which part of a slice is wrong, and whether a rebuild would
 * come out any different.
 */
final class DigestComparison {
  private static final int MAX_COLUMNS = 20;

  private final VerificationUnit check;
  private final RowDigestCalculator digests;
  private final Function<Throwable, String> wording;
  private final List<Copy> copies = new ArrayList<>();
  private final List<VerificationFinding> findings = new ArrayList<>();

  private record Copy(VerificationUnit.Segment segment, String server, RowSetDigest digest) {}

  DigestComparison(
      VerificationUnit check, RowDigestCalculator digests, Function<Throwable, String> wording) {
    this.check = check;
    this.digests = digests;
    this.wording = wording;
  }

  List<VerificationFinding> findings() {
    return findings;
  }

  void add(VerificationUnit.Segment segment, String server, RowSetDigest digest) {
    copies.add(new Copy(segment, server, digest));
  }

  /** Compares the copies that were added, and returns how many rows the source has for them. */
  long compare() {
    if (copies.isEmpty()) {
      return 0;
    }
    RowSetDigest library = null;
    String unread = "";
    try {
      library = digests.byLibrary(check.slices());
    } catch (RuntimeException | Error e) {
      unread = wording.apply(e);
    }
    if (library != null && copiesMakeUp(library)) {
      return library.rows();
    }
    List<RowSetDigest> parts;
    try {
      parts =
          IntStream.range(0, check.parts())
              .mapToObj(i -> digests.byOwnReader(check.slices(), new Part(i, check.parts())))
              .toList();
    } catch (RuntimeException | Error e) {
      unchecked(
          wording.apply(e)
              + " If the source no longer keeps this snapshot, sync and verify again.");
      return 0;
    }
    RowSetDigest own = sum(parts);
    if (library == null) {
      unchecked(unread);
    } else if (!own.matches(library)) {
      findings.add(disputed(own, library));
    }
    for (Copy copy : copies) {
      RowSetDigest expected = parts.get(copy.segment.part().index());
      if (!copy.digest.matches(expected) && (library == null || !isAll(copy, library))) {
        findings.add(differs(copy, expected));
      }
    }
    return own.rows();
  }

  private boolean isAll(Copy copy, RowSetDigest library) {
    return check.parts() == 1 && copy.digest.matches(library);
  }

  /** Whether each part's copies are alike, and the parts together are these rows. */
  private boolean copiesMakeUp(RowSetDigest library) {
    Map<Part, RowSetDigest> parts = new HashMap<>();
    for (Copy copy : copies) {
      if (!parts.computeIfAbsent(copy.segment.part(), first -> copy.digest).matches(copy.digest)) {
        return false;
      }
    }
    return parts.size() == check.parts() && sum(parts.values()).matches(library);
  }

  private RowSetDigest sum(Collection<RowSetDigest> parts) {
    RowSetDigest sum = digests.empty();
    parts.forEach(sum::add);
    return sum;
  }

  private void unchecked(String reason) {
    findings.add(
        VerificationFinding.of(Kind.UNCHECKED, check.names(), "Could not check it. " + reason));
  }

  private VerificationFinding differs(Copy copy, RowSetDigest expected) {
    List<String> columns = columns(copy.digest, expected);
    String message;
    if (copy.digest.rows() != expected.rows()) {
      message = "It has %s rows, and the source %s.".formatted(copy.digest.rows(), expected.rows());
    } else if (copy.digest.changed(expected).findAny().isPresent()) {
      message = "It differs from the source in " + spelled(columns) + ".";
    } else {
      message = "It has values in the wrong rows, in " + spelled(columns) + ".";
    }
    return new VerificationFinding(
        Kind.DIFFERS, List.of(copy.segment.name()), copy.server, columns, message);
  }

  private VerificationFinding disputed(RowSetDigest own, RowSetDigest library) {
    List<String> columns = columns(own, library);
    String how =
        own.rows() == library.rows()
            ? "differ in " + spelled(columns)
            : "get %s and %s rows".formatted(library.rows(), own.rows());
    return new VerificationFinding(
        Kind.DISPUTED,
        check.names(),
        null,
        columns,
        "The format's library and LakeSync's reader %s, so a repair would not make them match. Compare these rows with Spark's."
            .formatted(how));
  }

  /** With a row more or less, every column differs, and naming them says nothing. */
  private List<String> columns(RowSetDigest one, RowSetDigest other) {
    if (one.rows() != other.rows()) {
      return List.of();
    }
    List<String> changed = digests.names(one.changed(other).limit(MAX_COLUMNS));
    return changed.isEmpty() ? digests.names(one.misplaced(other).limit(MAX_COLUMNS)) : changed;
  }

  private static String spelled(List<String> columns) {
    if (columns.isEmpty()) {
      return "several columns";
    }
    return columns.stream()
        .collect(
            Collectors.joining(
                "\", \"",
                columns.size() == 1 ? "column \"" : "columns \"",
                columns.size() == MAX_COLUMNS ? "\" and perhaps more" : "\""));
  }
}
