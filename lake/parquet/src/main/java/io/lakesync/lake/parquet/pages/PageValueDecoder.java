package io.lakesync.lake.parquet.pages;

/**
 * Decodes the values of one page in blocks, into a {@link ValueBuffer}. A column holds either
 * numbers or binaries. Numbers are booleans as 0 or 1, integers with their sign, and the bits of
 * floats and doubles. Binaries are all other physical types, including INT96.
 */
public interface PageValueDecoder {
  /** Decodes the next numbers into {@code into[from, to)}. */
  default void readNumbers(long[] into, int from, int to) {
    throw new IllegalStateException("a page's encoding does not suit numbers");
  }

  default void readBinaries(BinaryValueBuffer into, int count) {
    throw new IllegalStateException("a page's encoding does not suit binaries");
  }

  /**
   * How many of the next {@code count} binaries can be read before they pass this many bytes,
   * counting the one that passes it. It may answer too few, but at least one.
   */
  default int binariesWithin(int count, long bytes) {
    return count;
  }
}
