package io.lakesync.core.wire.status;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to {@code GET /lakesync/tables/{table}/plan}: what a run would do now. It counts data
 * segments alone, and leaves out the head.
 *
 * @param mirrored the snapshot that queries see, if any
 * @param snapshot the snapshot that they would see
 * @param openSwap if there is one, the plan is for the case that it is interrupted
 * @param tasks 0 if the run would open no swap
 * @param deepStore the size of the table's segments there, with those that await deletion
 */
public record DryRun(
    String table,
    @Nullable String mirrored,
    String snapshot,
    MirrorStatus.@Nullable Swap openSwap,
    int tasks,
    Builds build,
    Segments drop,
    Segments keep,
    Disk deepStore,
    Builder builder) {

  /** The segments to build, and what they are read from. */
  public record Builds(int segments, int slices, long sourceBytes) {}

  /** Segments that exist, and their size in the deep store. */
  public record Segments(List<String> names, long rows, long bytes) {}

  /**
   * Space that the table takes.
   *
   * @param peakBytes an estimate for the time when the old and the new segments both exist
   */
  public record Disk(long nowBytes, long peakBytes) {}

  /** Which segment builder would be used, and why. */
  public record Builder(String name, String reason) {}
}
