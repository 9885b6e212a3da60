package io.lakesync.core.wire.status;

import io.lakesync.core.mirror.MaskChoice;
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
 * @param mask the segments that masked ones would replace, which are not among those to drop;
 *     absent, like the choice, if the controller's jar is from before masks
 * @param deepStore the size of the table's segments and bases there, with those that await deletion
 * @param rebuildReasons why no segment could be kept, as clauses that follow "because"
 * @param tuningNotices the table's settings that do less than they seem to
 */
public record DryRun(
    String table,
    @Nullable String mirrored,
    String snapshot,
    MirrorStatus.@Nullable Swap openSwap,
    int tasks,
    Builds build,
    @Nullable Segments mask,
    Segments drop,
    Segments keep,
    Disk deepStore,
    Builder builder,
    @Nullable MaskChoice maskChoice,
    List<String> rebuildReasons,
    List<String> tuningNotices) {
  /** The segments to build, and what they are read from. */
  public record Builds(int segments, int slices, long sourceBytes) {}

  /**
   * Segments that exist, the rows that they show, and their size in the deep store with their
   * bases.
   */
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
