package io.lakesync.lake.api;

/**
 * Says that a slice is a data file plus later changes to its rows, and describes that file as it
 * was written.
 *
 * @param fileId the {@link Slice#id} that the file has without any changes
 * @param fileBytes the size of the file alone
 * @param fileSplittable whether the file alone can be read in {@link Part}s
 */
public record DataFileWithDeletesOrLogs(
    Kind kind, String fileId, long fileBytes, boolean fileSplittable) {
  /** What the changes are, and so what it costs to find the rows that they remove. */
  public enum Kind {
    /** Deletes that list positions, such as a deletion vector. Finding them reads no data. */
    POSITION_DELETES,
    /** Deletes of which some name keys. Finding them reads the file's key columns. */
    KEY_DELETES,
    /** Log records, which remove rows and add others. See {@link Slice#withRows}. */
    LOG_RECORDS
  }
}
