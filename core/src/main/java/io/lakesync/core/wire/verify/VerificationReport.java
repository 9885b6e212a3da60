package io.lakesync.core.wire.verify;

import java.util.List;

/**
 * The answer of the endpoints under {@code /lakesync/tables/{table}/verifications}.
 *
 * @param snapshot the one that queries saw when it began
 * @param segments the data segments to check
 * @param checked those of them that the tasks are done with
 * @param rows the source's rows in those
 * @param findings none until it has ended
 */
public record VerificationReport(
    String id,
    String table,
    String snapshot,
    State state,
    int segments,
    int checked,
    long rows,
    List<VerificationFinding> findings) {

  /** The verification's state. */
  public enum State {
    RUNNING,
    /** Every serving copy of every segment has exactly the source's rows. */
    MATCH,
    /** At least one finding is a difference. */
    DIFFERENT,
    /** No difference was found, but some segments could not be checked. */
    INCONCLUSIVE;

    /** The state in which these findings leave a verification that has ended. */
    public static State of(List<VerificationFinding> findings) {
      if (findings.stream().anyMatch(finding -> finding.kind().isDifference())) {
        return DIFFERENT;
      }
      return findings.isEmpty() ? MATCH : INCONCLUSIVE;
    }
  }

  /** The segments that a repair replaces. */
  public List<String> differing() {
    return findings.stream()
        .filter(finding -> finding.kind().isDifference())
        .flatMap(finding -> finding.segments().stream())
        .distinct()
        .sorted()
        .toList();
  }
}
