package io.lakesync.cli.tuning;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.cli.pinot.ControllerClient;
import io.lakesync.cli.pinot.TableConfigAndSchemaClient;
import io.lakesync.cli.pinot.TenantServerCounter;
import io.lakesync.core.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Writes a new table's tenants, replication and replica groups, to fit the cluster if one is known.
 */
public record ReplicaPlacementChooser(
    TuningFlags flags, TableTuning tuning, Optional<ControllerClient> cluster) {
  private static final int PROPOSED_REPLICAS = 2;
  private static final String ASSIGNMENT = "instanceAssignmentConfigMap";
  private static final String GROUPS = "/OFFLINE/replicaGroupPartitionConfig";

  /** Completes the config, and returns the explanations of what no flag decided. */
  public List<ExplainedChoice> writeTo(ObjectNode config, JsonNode schema) {
    List<ExplainedChoice> explained = new ArrayList<>();
    flags.brokerTenant().ifPresent(name -> config.withObject("/tenants").put("broker", name));
    flags.serverTenant().ifPresent(name -> config.withObject("/tenants").put("server", name));
    int replicas = flags.replication().orElse(1);
    if (flags.replication().isPresent() || flags.serverTenant().isPresent()) {
      cluster.map(TenantServerCounter::new).ifPresent(c -> c.requireRoomFor(asked(), tenant()));
    }
    if (flags.replication().isEmpty()
        && !flags.dimension()
        && flags.proposes(ProposalKind.REPLICATION)) {
      int servers = serversUpTo(PROPOSED_REPLICAS);
      replicas = Math.max(1, servers);
      explained.add(new ExplainedChoice("Replication", Integer.toString(replicas), why(servers)));
    }
    config.withObject("/segmentsConfig").put("replication", Integer.toString(replicas));
    if (tuning.partitionKey().isPresent() && serversUpTo(replicas + 1) > replicas) {
      groupByPartition(config, schema, replicas).ifPresent(explained::add);
    }
    return explained;
  }

  private int asked() {
    return flags.replication().orElse(1);
  }

  private String tenant() {
    return flags.serverTenant().orElse(TenantServerCounter.DEFAULT_TENANT);
  }

  /** Zero if no cluster is known, or this user may not list its servers. */
  private int serversUpTo(int limit) {
    try {
      return cluster.map(c -> new TenantServerCounter(c).countUpTo(limit, tenant())).orElse(0);
    } catch (Refusal denied) {
      return 0;
    }
  }

  private String why(int servers) {
    return switch (servers) {
      case 0 -> "the cluster's servers are not known. Add --replication 2 if it has two";
      case 1 -> "the tenant " + tenant() + " has one server";
      default -> "the tenant " + tenant() + " has enough servers for queries to outlive one";
    };
  }

  private Optional<ExplainedChoice> groupByPartition(
      ObjectNode config, JsonNode schema, int replicas) {
    ObjectNode assignment = config.putObject(ASSIGNMENT);
    assignment.withObject("/OFFLINE/tagPoolConfig").put("tag", tenant() + "_OFFLINE");
    assignment
        .withObject(GROUPS)
        .put("replicaGroupBased", true)
        .put("numReplicaGroups", replicas)
        .put("numPartitions", tuning.partitions())
        .put("numInstancesPerPartition", 1)
        .put("partitionColumn", tuning.partitionKey().orElseThrow().name());
    JsonNode understood =
        new TableConfigAndSchemaClient(cluster.orElseThrow())
            .validate(config.path("tableName").asText(), schema, config);
    // A Pinot that drops the column would put every segment on the servers of partition 0.
    if (!understood.at("/offline/" + ASSIGNMENT + GROUPS).hasNonNull("partitionColumn")) {
      config.remove(ASSIGNMENT);
      return Optional.empty();
    }
    return Optional.of(
        new ExplainedChoice(
            "Replica groups",
            "by partition",
            "a colocated join needs each partition's segments on one server"));
  }
}
