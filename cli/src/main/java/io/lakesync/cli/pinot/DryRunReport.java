package io.lakesync.cli.pinot;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.DryRun;
import java.util.Optional;

/**
 * A dry run, and what it means for the servers' disks.
 *
 * @param servers over all replicas; absent while they hold nothing to judge by, or do not say
 */
public record DryRunReport(DryRun plan, Optional<DryRun.Disk> servers) {
  public static DryRunReport take(ControllerClient controller, String table) {
    DryRun plan = controller.plan(table);
    DryRun.Disk packed = plan.deepStore();
    return new DryRunReport(
        plan,
        onServers(controller, plan.table())
            .filter(bytes -> bytes > 0 && packed.nowBytes() > 0)
            .map(
                bytes ->
                    new DryRun.Disk(
                        bytes,
                        Math.round((double) bytes / packed.nowBytes() * packed.peakBytes()))));
  }

  /** The endpoint's answer, with the servers' figures added. */
  public String toJson() {
    ObjectNode json = ControllerClient.JSON.valueToTree(plan);
    json.set("servers", ControllerClient.JSON.valueToTree(servers.orElse(null)));
    return ControllerClient.pretty(json);
  }

  private static Optional<Long> onServers(ControllerClient controller, String table) {
    try {
      ControllerResponse size =
          controller.get("/tables/" + ControllerClient.encode(table + "_OFFLINE") + "/size");
      return Optional.of(size.body().path("estimatedSizeInBytes").asLong());
    } catch (Refusal denied) {
      return Optional.empty();
    }
  }
}
