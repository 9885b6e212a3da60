package io.lakesync.cli.pinot;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorStatus;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code lakesync sync}. Only a pinned mirror is compared with its source afterwards.
 *
 * @param source the source's latest snapshot, if the mirror is pinned and that could be read
 * @param lag how far the mirror is behind that snapshot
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

  /** Whether a pin keeps the mirror behind its source, or the lag of a pinned mirror is unknown. */
  public boolean heldBack() {
    return status.pin() != null && (lag == null || lag.commits() == null || lag.commits() > 0);
  }

  /** The status, with the comparison added. */
  public String toJson() {
    ObjectNode json = CliJson.MAPPER.valueToTree(status);
    json.put("heldBack", heldBack()).put("source", source);
    json.set("lag", CliJson.MAPPER.valueToTree(lag));
    return CliJson.pretty(json);
  }
}
