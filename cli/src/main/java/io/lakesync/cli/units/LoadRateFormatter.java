package io.lakesync.cli.units;

import io.lakesync.core.wire.status.MirrorStatus;

/** Formats a swap's rows per second and time left, for the end of a progress line. */
public final class LoadRateFormatter {
  private LoadRateFormatter() {}

  /** Such as ", 1,250,000 rows/s, 3 min left", or as much of that as is known. */
  public static String suffix(MirrorStatus.Swap swap) {
    MirrorStatus.Load load = swap.load();
    if (load == null || swap.uploaded() == swap.segments()) {
      return "";
    }
    Long left = load.millisLeft();
    return ", "
        + QuantityFormatter.count(load.rowsPerSecond(), "row")
        + "/s"
        + (left == null ? "" : ", " + QuantityFormatter.time(left + 999) + " left");
  }
}
