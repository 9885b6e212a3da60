package io.lakesync.core.wire.verify;

/** How many segments a verification has compared so far, and how many source rows they hold. */
public record VerifiedCounts(int segments, long rows) {
  public static final VerifiedCounts NONE = new VerifiedCounts(0, 0);

  public VerifiedCounts plus(VerifiedCounts other) {
    return new VerifiedCounts(segments + other.segments, rows + other.rows);
  }
}
