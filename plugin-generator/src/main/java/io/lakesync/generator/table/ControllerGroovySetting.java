package io.lakesync.generator.table;

import io.lakesync.core.Refusal;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Whether the controller allows ingestion functions in Groovy. Pinot itself does not hold a
 * schema's functions to that setting.
 *
 * <p>A plugin learns the setting when the controller's API starts, which can be a few seconds after
 * the first scheduled run. So a run that comes earlier waits for it.
 */
public final class ControllerGroovySetting {
  public static final ControllerGroovySetting CONTROLLER =
      new ControllerGroovySetting(Duration.ofMinutes(2));

  private final Duration patience;
  private final CountDownLatch known = new CountDownLatch(1);
  private volatile boolean on;

  ControllerGroovySetting(Duration patience) {
    this.patience = patience;
  }

  public void set(boolean allowed) {
    on = allowed;
    known.countDown();
  }

  /**
   * Waits until the setting is known.
   *
   * @throws Refusal if it stays unknown
   */
  boolean isOn() {
    try {
      if (known.await(patience.toMillis(), TimeUnit.MILLISECONDS)) {
        return on;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new Refusal(
        "The table has a Groovy function, and LakeSync cannot tell whether this cluster allows"
            + " those, since its endpoints have not started. See the controller's log.");
  }
}
