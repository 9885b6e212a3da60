package io.lakesync.common.verify;

/** How many segments a task is done with, and the source's rows in them. */
public record Tally(int segments, long rows) {
  public static final Tally NONE = new Tally(0, 0);

  public Tally plus(Tally other) {
    return new Tally(segments + other.segments, rows + other.rows);
  }
}
