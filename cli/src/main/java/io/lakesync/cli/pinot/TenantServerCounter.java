package io.lakesync.cli.pinot;

import static io.lakesync.cli.pinot.ControllerClient.encode;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.core.Refusal;
import java.util.List;

/** Counts the servers on which a tenant can hold the replicas of an offline table. */
public record TenantServerCounter(ControllerClient controller) {
  public static final String DEFAULT_TENANT = "DefaultTenant";

  /** The tenant's enabled offline servers, counted up to a limit. Each costs a request. */
  public int countUpTo(int limit, String tenant) {
    ControllerResponse listing = controller.get("/tenants/" + encode(tenant) + "?type=server");
    if (listing.notFound()) {
      return 0;
    }
    List<String> servers =
        controller
            .require(listing, "list the servers of " + tenant)
            .path("ServerInstances")
            .valueStream()
            .map(JsonNode::asText)
            .toList();
    return (int)
        servers.stream().filter(server -> takesOfflineTables(server, tenant)).limit(limit).count();
  }

  /** Refuses a replication that the tenant cannot hold. Pinot would fail each upload instead. */
  public void requireRoomFor(int replication, String tenant) {
    int servers = countUpTo(replication, tenant);
    if (servers == 0) {
      throw new Refusal(
          "No enabled server has the tag %s_OFFLINE. Tag one, or name another tenant."
              .formatted(tenant));
    }
    if (servers < replication) {
      throw new Refusal(
          "A replication of %s needs as many servers, but the tenant %s has %s. Lower it, or add servers."
              .formatted(replication, tenant, servers));
    }
  }

  private boolean takesOfflineTables(String server, String tenant) {
    JsonNode instance = controller.get("/instances/" + encode(server)).body();
    return instance.path("enabled").asBoolean()
        && instance
            .path("tags")
            .valueStream()
            .anyMatch(t -> t.asText().equals(tenant + "_OFFLINE"));
  }
}
