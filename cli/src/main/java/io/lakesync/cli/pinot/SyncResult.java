package io.lakesync.cli.pinot;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorStatus;
import org.jspecify.annotations.Nullable;

/**
 * Where a sync has left a mirror. Only a pinned one is compared with its source again.
 *
 * @param source the source's latest snapshot, if the mirror is pinned and that could be read
 * @param lag likewise
 */
public record SyncResult(
    MirrorStatus status, @Nullable String source, MirrorHealth.@Nullable Lag lag) {
  private static final int SOURCE_WAIT_SECONDS = 15;

  /** Takes the status with which a {@link SyncRunner} ended. */
  public static SyncResult of(ControllerClient controller, String table, MirrorStatus status) {
    if (status.pin() == null) {
      return new SyncResult(status, null, null);
    }
    MirrorHealth health = controller.health(table, SOURCE_WAIT_SECONDS);
    return new SyncResult(status, health.source(), health.lag());
  }

  /** Whether a pin keeps the mirror from its source's latest snapshot, or may. */
  public boolean heldBack() {
    return status.pin() != null && (lag == null || lag.commits() == null || lag.commits() > 0);
  }

  /** The status, with the comparison added. */
  public String toJson() {
    ObjectNode json = ControllerClient.JSON.valueToTree(status);
    json.put("heldBack", heldBack()).put("source", source);
    json.set("lag", ControllerClient.JSON.valueToTree(lag));
    return ControllerClient.pretty(json);
  }
}
