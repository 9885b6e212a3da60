package io.lakesync.core.wire.verify;

/** How many segments a task is done with, and the source's rows in them. */
public record VerifiedCounts(int segments, long rows) {
  public static final VerifiedCounts NONE = new VerifiedCounts(0, 0);

  public VerifiedCounts plus(VerifiedCounts other) {
    return new VerifiedCounts(segments + other.segments, rows + other.rows);
  }
}
