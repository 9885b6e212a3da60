package io.lakesync.lake.api;

/**
 * How large some columns of a slice are once they are decoded, with the deleted rows counted in. A
 * number takes 8 bytes, and a string or binary its length plus 4. The byte counts are estimates.
 *
 * @param rows the stored rows. Exact for a Parquet file without log records
 * @param decodedBytes of all the columns together
 * @param largestColumnBytes of the column that has the most
 */
public record SliceSize(long rows, long decodedBytes, long largestColumnBytes) {
  private static final int TYPICAL_COMPRESSION = 4;
  private static final int TYPICAL_ROW_BYTES = 128;

  /** A guess for files that record neither their rows nor their decoded size. */
  public static SliceSize guessedFrom(long fileBytes) {
    long decoded = fileBytes * TYPICAL_COMPRESSION;
    return new SliceSize(decoded / TYPICAL_ROW_BYTES, decoded, decoded / 2);
  }

  /** The size of both together, if the same column is the largest in each. */
  public SliceSize plus(SliceSize other) {
    return new SliceSize(
        rows + other.rows,
        decodedBytes + other.decodedBytes,
        largestColumnBytes + other.largestColumnBytes);
  }
}
