package io.lakesync.pinot.adapter;

import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.minion.event.MinionEventObserver;

/** The part of {@link PinotAdapter} that only a minion may use. */
public interface MinionCalls {
  /** What {@code pinot.minion.tls.*} sets up, or else the JDK's default. */
  SSLContext sslContext();

  /** Whether every controller and server of the cluster takes a segment packed with zstd. */
  boolean clusterTakesZstd();

  /**
   * An observer that keeps one task's progress, if this release has such.
   *
   * @param storage the minion's {@code MinionTaskObserverStorageManager}
   */
  Optional<MinionEventObserver> progressObserver(Object storage);

  /** Shows a line of a task's progress in Pinot's console, if that has a place for one. */
  void showProgress(PinotTaskConfig task, String line);
}
