package io.lakesync.cli.pinot;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.core.Refusal;
import io.lakesync.core.wire.status.DryRun;
import java.util.Optional;

/**
 * The result of {@code lakesync plan}: the controller's dry run, and an estimate of the servers'
 * disk use.
 *
 * @param servers summed over all replicas; empty if the servers hold no data yet, or report no size
 */
public record DryRunWithDiskEstimate(DryRun plan, Optional<DryRun.Disk> servers) {
  public static DryRunWithDiskEstimate fetch(ControllerClient controller, String table) {
    DryRun plan = controller.plan(table);
    DryRun.Disk deepStore = plan.deepStore();
    return new DryRunWithDiskEstimate(
        plan,
        onServers(controller, plan.table())
            .filter(bytes -> bytes > 0 && deepStore.nowBytes() > 0)
            .map(
                bytes ->
                    new DryRun.Disk(
                        bytes,
                        Math.round(
                            (double) bytes / deepStore.nowBytes() * deepStore.peakBytes()))));
  }

  /** The endpoint's answer, with the servers' figures added. */
  public String toJson() {
    ObjectNode json = CliJson.MAPPER.valueToTree(plan);
    json.set("servers", CliJson.MAPPER.valueToTree(servers.orElse(null)));
    return CliJson.pretty(json);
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
