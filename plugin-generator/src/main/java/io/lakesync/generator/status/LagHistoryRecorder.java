package io.lakesync.generator.status;

import io.lakesync.core.wire.status.LagHistory;
import io.lakesync.pinot.state.MirrorZkState;
import java.util.concurrent.TimeUnit;

/**
 * Adds to one mirror's {@link LagHistory} once a minute: the worst lag of the minute that ended,
 * and the first of the new one.
 */
final class LagHistoryRecorder {
  private long minute;
  private long worstLag = -1;

  void add(MirrorZkState zkState, long now, long lagSeconds) {
    long current = TimeUnit.MILLISECONDS.toMinutes(now);
    if (current == minute) {
      worstLag = Math.max(worstLag, lagSeconds);
      return;
    }
    LagHistory log = zkState.lagHistory().with(minute, worstLag).with(current, lagSeconds);
    zkState.putLagHistory(log);
    minute = current;
    worstLag = lagSeconds;
  }
}
