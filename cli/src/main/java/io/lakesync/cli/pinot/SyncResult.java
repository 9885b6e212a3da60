package io.lakesync.cli.pinot;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorStatus;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code lakesync sync}. Only a pinned mirror is compared with its source afterwards.
 *
 * @param heldBack whether a pin keeps the mirror from the snapshot that was wanted, or may do so
 * @param source the source's latest snapshot, if the mirror is pinned and that could be read
 * @param lag how far the mirror is behind that snapshot
 */
public record SyncResult(
    MirrorStatus status,
    boolean heldBack,
    @Nullable String source,
    MirrorHealth.@Nullable Lag lag) {
  private static final int SOURCE_WAIT_SECONDS = 15;

  /** Takes the status with which a {@link SyncRunner} ended. */
  public static SyncResult of(ControllerClient controller, String table, MirrorStatus status) {
    if (status.pin() == null) {
      return new SyncResult(status, false, null, null);
    }
    MirrorHealth health = controller.health(table, SOURCE_WAIT_SECONDS);
    MirrorHealth.Lag lag = health.lag();
    boolean heldBack = lag == null || lag.commits() == null || lag.commits() > 0;
    return new SyncResult(status, heldBack, health.source(), lag);
  }

  SyncResult asHeldBack() {
    return new SyncResult(status, true, source, lag);
  }

  /** The status, with the comparison added. */
  public ObjectNode toJson() {
    ObjectNode json = CliJson.MAPPER.valueToTree(status);
    json.put("heldBack", heldBack).put("source", source);
    return json.set("lag", CliJson.MAPPER.valueToTree(lag));
  }
}
