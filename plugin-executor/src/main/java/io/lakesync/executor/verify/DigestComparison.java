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
 * Compares the digests of one {@link VerificationUnit}'s segments with those of its slices. The
 * slices are read with the format's own library. On a mismatch LakeSync's reader reads them too,
 * which shows which part of a slice is wrong, and whether a rebuild would change anything.
 */
final class DigestComparison {
  private static final int MAX_COLUMNS = 20;

  private final VerificationUnit unit;
  private final RowDigestCalculator calculator;
  private final Function<Throwable, String> describeFailure;
  private final List<Copy> copies = new ArrayList<>();
  private final List<VerificationFinding> findings = new ArrayList<>();

  private record Copy(VerificationUnit.Segment segment, String server, RowSetDigest digest) {}

  DigestComparison(
      VerificationUnit unit,
      RowDigestCalculator calculator,
      Function<Throwable, String> describeFailure) {
    this.unit = unit;
    this.calculator = calculator;
    this.describeFailure = describeFailure;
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
    List<RowSetDigest> library = null;
    String libraryFailure = "";
    try {
      library = calculator.byLibrary(unit.slices());
    } catch (RuntimeException | Error e) {
      libraryFailure = describeFailure.apply(e);
    }
    if (library != null && copiesAddUpTo(library)) {
      return sum(library).rows();
    }
    List<List<RowSetDigest>> parts;
    try {
      parts =
          IntStream.range(0, unit.parts())
              .mapToObj(i -> calculator.byOwnReader(unit.slices(), unit.part(i)))
              .toList();
    } catch (RuntimeException | Error e) {
      unchecked(
          describeFailure.apply(e)
              + " If the source no longer keeps this snapshot, sync and verify again.");
      return 0;
    }
    RowSetDigest own = sum(parts.stream().map(this::sum).toList());
    if (library == null) {
      unchecked(libraryFailure);
    } else if (!own.matches(sum(library))) {
      findings.add(disputed(own, sum(library)));
    }
    for (Copy copy : copies) {
      RowSetDigest expected = parts.get(copy.segment.part().index()).get(copy.segment.partition());
      if (!copy.digest.matches(expected) && (library == null || !matchesWholeUnit(copy, library))) {
        findings.add(differs(copy, expected));
      }
    }
    return own.rows();
  }

  private boolean matchesWholeUnit(Copy copy, List<RowSetDigest> library) {
    return unit.parts() == 1 && copy.digest.matches(library.get(copy.segment.partition()));
  }

  private boolean copiesAddUpTo(List<RowSetDigest> library) {
    return IntStream.range(0, library.size()).allMatch(i -> copiesAddUpTo(i, library.get(i)));
  }

  /** Whether in one partition all copies of each part agree, and add up to the library's rows. */
  private boolean copiesAddUpTo(int partition, RowSetDigest library) {
    Map<Part, RowSetDigest> parts = new HashMap<>();
    for (Copy copy : copies) {
      if (copy.segment.partition() == partition
          && !parts
              .computeIfAbsent(copy.segment.part(), first -> copy.digest)
              .matches(copy.digest)) {
        return false;
      }
    }
    return parts.size() == unit.parts() && sum(parts.values()).matches(library);
  }

  private RowSetDigest sum(Collection<RowSetDigest> parts) {
    RowSetDigest sum = calculator.empty();
    parts.forEach(sum::add);
    return sum;
  }

  private void unchecked(String reason) {
    findings.add(
        VerificationFinding.of(Kind.UNCHECKED, unit.names(), "Could not check it. " + reason));
  }

  private VerificationFinding differs(Copy copy, RowSetDigest expected) {
    List<String> columns = columns(copy.digest, expected);
    String message;
    if (copy.digest.rows() != expected.rows()) {
      message = "It has %s rows, and the source %s.".formatted(copy.digest.rows(), expected.rows());
    } else if (copy.digest.changedColumns(expected).findAny().isPresent()) {
      message = "It differs from the source in " + describeColumns(columns) + ".";
    } else {
      message = "It has values in the wrong rows, in " + describeColumns(columns) + ".";
    }
    return new VerificationFinding(
        Kind.DIFFERS, List.of(copy.segment.name()), copy.server, columns, message);
  }

  private VerificationFinding disputed(RowSetDigest own, RowSetDigest library) {
    List<String> columns = columns(own, library);
    String how =
        own.rows() == library.rows()
            ? "differ in " + describeColumns(columns)
            : "get %s and %s rows".formatted(library.rows(), own.rows());
    return new VerificationFinding(
        Kind.DISPUTED,
        unit.names(),
        null,
        columns,
        "The format's library and LakeSync's reader %s, so a repair would not make them match. Compare these rows with Spark's."
            .formatted(how));
  }

  /**
   * The columns to name in a finding. None if the row counts differ, since then every column does.
   */
  private List<String> columns(RowSetDigest one, RowSetDigest other) {
    if (one.rows() != other.rows()) {
      return List.of();
    }
    List<String> changedColumns = calculator.names(one.changedColumns(other).limit(MAX_COLUMNS));
    return changedColumns.isEmpty()
        ? calculator.names(one.misplacedColumns(other).limit(MAX_COLUMNS))
        : changedColumns;
  }

  private static String describeColumns(List<String> columns) {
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
