package io.lakesync.generator.status;

import io.lakesync.core.wire.status.SwapHistory;
import io.lakesync.pinot.state.MirrorZkState;
import java.util.concurrent.TimeUnit;

/** One mirror's JMX metrics. A scrape reads the latest values from memory. */
final class MirrorGauges implements MirrorMXBean {
  private record Reading(
      long now,
      long lastCurrent,
      long behindSince,
      boolean unavailable,
      boolean failing,
      boolean stalled,
      boolean pinned,
      boolean paused,
      long failures,
      SwapHistory swaps,
      MaskErasureDeadlines masks) {
    long lagSecondsAt(long time) {
      return TimeUnit.MILLISECONDS.toSeconds(Math.max(0, time - behindSince));
    }
  }

  private final LagHistoryRecorder lagHistory = new LagHistoryRecorder();
  private volatile Reading reading;

  MirrorGauges(HealthCheck first) {
    reading = read(first, first.state().lastCurrent());
    logLag(first);
  }

  void update(HealthCheck healthCheck) {
    // Runs still find an unavailable mirror up to date, but queries lack its rows, so its lag must
    // keep rising.
    StoredMirrorState state = healthCheck.state();
    boolean held = state.status().outage() != null && reading.lastCurrent() > 0;
    reading = read(healthCheck, held ? reading.lastCurrent() : state.lastCurrent());
    logLag(healthCheck);
  }

  private static Reading read(HealthCheck healthCheck, long lastCurrent) {
    StoredMirrorState state = healthCheck.state();
    MirrorZkState zkState = healthCheck.mirror().table().zkState();
    return new Reading(
        state.status().now(),
        lastCurrent,
        lastCurrent > 0 ? lastCurrent : healthCheck.stored().savedAt(),
        state.status().outage() != null,
        state.status().failure() != null,
        !healthCheck.stalls().isEmpty(),
        state.status().pin() != null,
        state.isPaused(),
        zkState.failureCount(),
        zkState.swapHistory(),
        state.masks());
  }

  private void logLag(HealthCheck healthCheck) {
    if (reading.lastCurrent() == 0 || reading.pinned()) {
      return;
    }
    MirrorZkState zkState = healthCheck.mirror().table().zkState();
    lagHistory.add(zkState, reading.now(), reading.lagSecondsAt(reading.now()));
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
  public boolean isPaused() {
    return reading.paused();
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

  @Override
  public long getRowsNewlyMasked() {
    return reading.swaps().maskedRows();
  }

  @Override
  public long getMaskedSegments() {
    return reading.masks().masks().size();
  }

  @Override
  public long getMaskedRows() {
    return reading.masks().rows();
  }

  @Override
  public long getOldestMaskSeconds() {
    long now = System.currentTimeMillis();
    return TimeUnit.MILLISECONDS.toSeconds(Math.max(0, now - reading.masks().since().orElse(now)));
  }

  @Override
  public boolean isErasureOverdue() {
    return reading.masks().isErasureFailing();
  }
}
