package io.lakesync.lake.common;

/** What bounds the memory that a batch takes. */
public final class Limits {
  public static final int BATCH_ROWS = 8192;

  /** Shared evenly among a batch's columns. Each may pass its share by one value. */
  public static final int BATCH_BYTES = 16 << 20;

  static final int VALUE_BYTES = 64 << 20;

  private Limits() {}

  public static void checkValue(String column, long bytes) {
    if (bytes > VALUE_BYTES) {
      throw Refusal.ofColumn(
          column,
          "holds a value over the limit of 64 MiB. Shorten the value, or leave the column out of"
              + " the Pinot schema.");
    }
  }
}
