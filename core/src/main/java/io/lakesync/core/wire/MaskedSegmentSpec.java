package io.lakesync.core.wire;

import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.List;
import java.util.Map;

/**
 * One masked segment to make.
 *
 * @param segment its name
 * @param replaces the visible segment whose base it shares
 * @param changed those of its slices whose deletes differ from what that segment shows
 * @param part which rows of a single large slice it has, or else the whole
 * @param provenance its custom metadata, but for the size of the new mask
 */
public record MaskedSegmentSpec(
    String segment,
    String replaces,
    List<Slice> changed,
    Part part,
    Map<String, String> provenance) {
  /** A file's key columns are taken to be one part in this many. */
  private static final int FILE_TO_KEYS = 8;

  /** About how much of a changed slice's data must be read to find its deleted rows. */
  public long keyBytes(Slice slice) {
    DataFileWithDeletesOrLogs changes = slice.changes();
    return changes == null || changes.kind() == DataFileWithDeletesOrLogs.Kind.POSITION_DELETES
        ? 0
        : slice.bytes() / part.count() / FILE_TO_KEYS;
  }
}
