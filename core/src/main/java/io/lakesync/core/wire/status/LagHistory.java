package io.lakesync.core.wire.status;

import java.util.List;
import java.util.stream.LongStream;

/**
 * A mirror's lag over the last six hours: for each minute, the longest time since it was last known
 * to be current.
 *
 * @param lastMinute in minutes since the epoch
 * @param seconds up to that minute, with -1 for one in which no controller watched
 */
public record LagHistory(long lastMinute, List<Long> seconds) {
  public static final LagHistory EMPTY = new LagHistory(0, List.of());

  private static final int MINUTES = 360;
  private static final long UNKNOWN = -1;

  public LagHistory with(long minute, long lag) {
    long last = Math.max(minute, lastMinute);
    return new LagHistory(
        last,
        LongStream.rangeClosed(last - MINUTES + 1, last)
            .map(each -> Math.max(at(each), each == minute ? lag : UNKNOWN))
            .dropWhile(each -> each == UNKNOWN)
            .boxed()
            .toList());
  }

  private long at(long minute) {
    long index = minute - lastMinute + seconds.size() - 1;
    return index >= 0 && index < seconds.size() ? seconds.get((int) index) : UNKNOWN;
  }
}
