package io.lakesync.lake.api;

import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The smallest unit of a table that is mirrored: a data file, together with the deletes or log
 * files that apply to it. It is plain data, so it can be sent to a minion.
 *
 * @param id unique within the snapshot. It changes whenever the slice's rows may have changed, and
 *     only then. A partition's slices are packed into segments in the order of their ids, so slices
 *     that tend to change together should sort together
 * @param partition a sort key that is equal for the slices of one partition
 * @param bytes the total size of the slice's files
 * @param splittable whether the slice can be read in {@link Part}s
 * @param locator what the format needs to find and read the slice's files; never a secret
 * @param changes null if it is a file as it was written, or has no data file at all
 * @param rows which of its rows it stands for. A format lists only slices with all of them
 */
public record Slice(
    String id,
    String partition,
    long bytes,
    boolean splittable,
    String locator,
    @Nullable DataFileWithDeletesOrLogs changes,
    Rows rows) {
  /** A slice with log records has two halves, which together have exactly its rows. */
  public enum Rows {
    ALL,
    /** The data file's rows that the logs leave alone, in stored order. */
    STORED,
    /** All other rows: those that the logs add or update. */
    LOGGED
  }

  /** Accepts null for the rows, which plans stored by an earlier release have. */
  public Slice {
    rows = Objects.requireNonNullElse(rows, Rows.ALL);
  }

  /** A slice with no changes. */
  public Slice(String id, String partition, long bytes, boolean splittable, String locator) {
    this(id, partition, bytes, splittable, locator, null, Rows.ALL);
  }

  public static long totalBytes(Collection<Slice> slices) {
    return slices.stream().mapToLong(Slice::bytes).sum();
  }

  /** Whether it is a data file with log records, and not yet one of the two halves. */
  public boolean hasHalves() {
    return rows == Rows.ALL
        && changes != null
        && changes.kind() == DataFileWithDeletesOrLogs.Kind.LOG_RECORDS;
  }

  /** Whether its rows are a data file's, in stored order, less {@link LakeTable#deletedRows}. */
  public boolean hasDeletes() {
    return changes != null && !hasHalves() && rows != Rows.LOGGED;
  }

  /** An id that stays the same while rows are deleted from the slice. */
  public String fileId() {
    return changes != null && hasDeletes() ? changes.fileId() : id;
  }

  /** One half of a slice that {@link #hasHalves}, or the other rows of a half's files. */
  public Slice withRows(Rows wanted) {
    DataFileWithDeletesOrLogs file = Objects.requireNonNull(changes);
    return new Slice(
        id + "/" + wanted,
        partition,
        wanted == Rows.STORED ? file.fileBytes() : Math.max(1, bytes - file.fileBytes()),
        wanted == Rows.STORED && file.fileSplittable(),
        locator,
        file,
        wanted);
  }
}
