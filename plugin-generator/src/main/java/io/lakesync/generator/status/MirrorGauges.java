package io.lakesync.generator.status;

import io.lakesync.core.wire.status.LagHistory;
import io.lakesync.core.wire.status.SwapHistory;
import io.lakesync.pinot.state.MirrorZkState;
import java.util.concurrent.TimeUnit;

/** One mirror's latest readings. A scrape reads them from memory. */
final class MirrorGauges implements MirrorMXBean {
  private record Reading(
      long now,
      long lastCurrent,
      long behindSince,
      boolean unavailable,
      boolean failing,
      boolean stalled,
      boolean pinned,
      long failures,
      SwapHistory swaps) {
    long lagSecondsAt(long time) {
      return TimeUnit.MILLISECONDS.toSeconds(Math.max(0, time - behindSince));
    }
  }

  private volatile Reading reading;

  private long minute;
  private long worstLag = -1;

  MirrorGauges(HealthCheck first) {
    reading = read(first, first.standing().lastCurrent());
    logLag(first);
  }

  void update(HealthCheck checkup) {
    // Runs go on finding an unavailable mirror complete, but queries do not see it so.
    MirrorState standing = checkup.standing();
    boolean held = standing.status().outage() != null && reading.lastCurrent() > 0;
    reading = read(checkup, held ? reading.lastCurrent() : standing.lastCurrent());
    logLag(checkup);
  }

  private static Reading read(HealthCheck checkup, long lastCurrent) {
    MirrorState standing = checkup.standing();
    MirrorZkState ledger = checkup.mirror().table().ledger();
    return new Reading(
        standing.status().now(),
        lastCurrent,
        lastCurrent > 0 ? lastCurrent : checkup.stored().savedAt(),
        standing.status().outage() != null,
        standing.status().failure() != null,
        !checkup.stalls().isEmpty(),
        standing.status().pin() != null,
        ledger.failures(),
        ledger.swapLog());
  }

  /** Writes once a minute: the worst of the last minute, and the first of the new one. */
  private void logLag(HealthCheck checkup) {
    if (reading.lastCurrent() == 0 || reading.pinned()) {
      return;
    }
    long lag = reading.lagSecondsAt(reading.now());
    long current = TimeUnit.MILLISECONDS.toMinutes(reading.now());
    if (current == minute) {
      worstLag = Math.max(worstLag, lag);
      return;
    }
    MirrorZkState ledger = checkup.mirror().table().ledger();
    LagHistory log = ledger.lagLog().with(minute, worstLag).with(current, lag);
    ledger.putLagLog(log);
    minute = current;
    worstLag = lag;
  }

  /** By the clock, so that it goes on rising if the readings stop. */
  @Override
  public double getLagSeconds() {
    return reading.pinned()
        ? Double.NaN
        : (double) reading.lagSecondsAt(System.currentTimeMillis());
  }

  @Override
  public long getLastSuccessSeconds() {
    return TimeUnit.MILLISECONDS.toSeconds(reading.lastCurrent());
  }

  @Override
  public boolean isUnavailable() {
    return reading.unavailable();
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
