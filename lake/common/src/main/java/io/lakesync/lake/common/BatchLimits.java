package io.lakesync.lake.common;

/** The limits on a batch's rows and bytes, and on the size of a single value. */
public final class BatchLimits {
  public static final int BATCH_ROWS = 8192;

  /** Divided evenly among a batch's columns. Each column may exceed its share by one value. */
  public static final int BATCH_BYTES =
      (int) Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 64);

  public static final int VALUE_BYTES = 64 << 20;

  private BatchLimits() {}

  public static void checkValueSize(String column, long bytes) {
    if (bytes > VALUE_BYTES) {
      throw ReadRefusedException.ofColumn(
          column,
          "holds a value over the limit of 64 MiB. Shorten the value, or leave the column out of"
              + " the Pinot schema.");
    }
  }
}
