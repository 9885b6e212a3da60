package io.lakesync.lake.parquet.fetching;

/** Consecutive bytes of a file. The end is exclusive. */
public record ByteRange(long start, long end) {
  public long length() {
    return end - start;
  }
}
