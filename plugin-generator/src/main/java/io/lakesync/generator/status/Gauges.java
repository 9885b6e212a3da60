package io.lakesync.generator.status;

import io.lakesync.common.status.LagLog;
import io.lakesync.common.status.SwapLog;
import io.lakesync.common.task.Ledger;
import java.util.concurrent.TimeUnit;

/** One mirror's latest readings. A scrape reads them from memory. */
final class Gauges implements MirrorMXBean {
  private record Reading(
      long now,
      long lastCurrent,
      long lagSeconds,
      boolean failing,
      boolean stalled,
      boolean pinned,
      long failures,
      SwapLog swaps) {}

  private volatile Reading reading;

  private long minute;
  private long worstLag = -1;

  Gauges(Checkup first) {
    reading = read(first);
    logLag(first);
  }

  void update(Checkup checkup) {
    reading = read(checkup);
    logLag(checkup);
  }

  private static Reading read(Checkup checkup) {
    Standing standing = checkup.standing();
    Ledger ledger = checkup.mirror().table().ledger();
    long now = standing.status().now();
    long since = standing.lastCurrent() > 0 ? standing.lastCurrent() : checkup.stored().savedAt();
    return new Reading(
        now,
        standing.lastCurrent(),
        TimeUnit.MILLISECONDS.toSeconds(Math.max(0, now - since)),
        standing.status().failure() != null,
        !checkup.stalls().isEmpty(),
        Notices.pin(checkup.mirror()).isPresent(),
        ledger.failures(),
        ledger.swapLog());
  }

  /** Writes once a minute: the worst of the last minute, and the first of the new one. */
  private void logLag(Checkup checkup) {
    if (reading.lastCurrent() == 0) {
      return;
    }
    long current = TimeUnit.MILLISECONDS.toMinutes(reading.now());
    if (current == minute) {
      worstLag = Math.max(worstLag, reading.lagSeconds());
      return;
    }
    Ledger ledger = checkup.mirror().table().ledger();
    LagLog log = ledger.lagLog().with(minute, worstLag).with(current, reading.lagSeconds());
    ledger.putLagLog(log);
    minute = current;
    worstLag = reading.lagSeconds();
  }

  @Override
  public long getLagSeconds() {
    return reading.lagSeconds();
  }

  @Override
  public long getLastSuccessSeconds() {
    return TimeUnit.MILLISECONDS.toSeconds(reading.lastCurrent());
  }

  @Override
  public boolean isFailing() {
    return reading.failing();
  }

  @Override
  public boolean isStalled() {
    return reading.stalled();
  }

  @Override
  public boolean isPinned() {
    return reading.pinned();
  }

  @Override
  public long getFailures() {
    return reading.failures();
  }

  @Override
  public long getSwaps() {
    return reading.swaps().count();
  }

  @Override
  public long getRowsBuilt() {
    return reading.swaps().rows();
  }

  @Override
  public long getBytesBuilt() {
    return reading.swaps().bytes();
  }
}
