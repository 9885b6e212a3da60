package io.lakesync.core.wire.verify;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One difference or problem that a verification found. It holds no row's value.
 *
 * @param segments none if it concerns no segment, or if they are not known
 * @param server the one whose copy it concerns, if it concerns only one
 * @param columns the Pinot columns that differ, as far as they can be told
 * @param message what is shown after the segments' names
 */
public record VerificationFinding(
    Kind kind,
    List<String> segments,
    @Nullable String server,
    List<String> columns,
    String message) {

  /** The sorts of finding. */
  public enum Kind {
    /** A server's copy has other rows than the source. */
    DIFFERS,
    /** A server's copy is no readable segment. */
    DAMAGED,
    /** No segment holds some of the snapshot's slices. */
    MISSING,
    /** A segment is no part of the snapshot, or repeats one. */
    EXTRA,
    /** The format's library and LakeSync's reader get different rows from the source. */
    DISPUTED,
    /** One side could not be read. */
    UNCHECKED;

    /** Whether Pinot is known to be wrong, so that a repair helps. */
    public boolean isDifference() {
      return this != DISPUTED && this != UNCHECKED;
    }
  }

  public static VerificationFinding of(Kind kind, List<String> segments, String message) {
    return new VerificationFinding(kind, segments, null, List.of(), message);
  }
}
