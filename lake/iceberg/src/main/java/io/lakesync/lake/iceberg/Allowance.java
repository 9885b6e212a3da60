package io.lakesync.lake.iceberg;

import io.lakesync.lake.common.Refusal;

/** The heap that the keys of equality deletes may fill. */
final class Allowance {
  private final long size;
  private long taken;

  Allowance(long size) {
    this.size = size;
  }

  synchronized boolean take(long bytes) {
    boolean fits = taken + bytes <= size;
    if (fits) {
      taken += bytes;
    }
    return fits;
  }

  synchronized void giveBack(long bytes) {
    taken -= bytes;
  }

  Refusal exceededBy(String dataFile) {
    return new Refusal(
        "the equality deletes of %s do not fit in the %s MiB that a minion's tasks share for them, a third of its heap. Compact the table with rewrite_data_files, or give the minions a larger heap."
            .formatted(dataFile, size >> 20));
  }
}
