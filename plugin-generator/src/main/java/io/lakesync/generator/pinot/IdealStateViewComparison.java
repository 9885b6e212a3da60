package io.lakesync.generator.pinot;

import io.lakesync.core.swap.SegmentPlacement;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixProperty;
import org.apache.helix.PropertyKey;
import org.apache.helix.model.ExternalView;
import org.apache.helix.model.IdealState;
import org.apache.helix.model.InstanceConfig;
import org.apache.helix.zookeeper.datamodel.ZNRecord;

/** Compares a table's ideal state with its external view and with the servers that are alive. */
final class IdealStateViewComparison {
  private final NodeVersion ideal;
  private final NodeVersion external;
  private final Map<String, SegmentPlacement.Replicas> assigned = new HashMap<>();

  /** The servers that the external view lists. */
  private final Set<String> listed = new HashSet<>();

  /** The servers that have a segment to load or to drop, and have not failed at it. */
  private final Set<String> behind = new HashSet<>();

  /** Tells one content of a ZooKeeper node from all others, also from a later node's. */
  private record NodeVersion(long createdAt, long modifiedAt, int number) {
    static NodeVersion of(ZNRecord node) {
      return new NodeVersion(node.getCreationTime(), node.getModifiedTime(), node.getVersion());
    }

    boolean isCurrent(HelixDataAccessor helix, PropertyKey key) {
      HelixProperty.Stat now = helix.getPropertyStat(key);
      return now != null
          && equals(
              new NodeVersion(now.getCreationTime(), now.getModifiedTime(), now.getVersion()));
    }
  }

  IdealStateViewComparison(IdealState ideal, ExternalView external) {
    this.ideal = NodeVersion.of(ideal.getRecord());
    this.external = NodeVersion.of(external.getRecord());
    Map<String, Map<String, String>> wanted = ideal.getRecord().getMapFields();
    Map<String, Map<String, String>> actual = external.getRecord().getMapFields();
    wanted.forEach(
        (segment, servers) ->
            assigned.put(
                segment, replicas(servers.keySet(), actual.getOrDefault(segment, Map.of()))));
    actual.forEach(
        (segment, states) -> noteHolders(wanted.getOrDefault(segment, Map.of()).keySet(), states));
  }

  int segments() {
    return assigned.size();
  }

  /** Whether ZooKeeper still has the two that were compared. It reads neither. */
  boolean isCurrent(HelixDataAccessor helix, String table) {
    return ideal.isCurrent(helix, helix.keyBuilder().idealStates(table))
        && external.isCurrent(helix, helix.keyBuilder().externalView(table));
  }

  /** The placement, given the servers that are alive now. */
  SegmentPlacement withServersOf(HelixDataAccessor helix) {
    Set<String> alive = Set.copyOf(helix.getChildNames(helix.keyBuilder().liveInstances()));
    List<String> awaited =
        behind.stream().filter(alive::contains).filter(s -> isEnabled(helix, s)).toList();
    long movedAt = Math.max(ideal.modifiedAt(), external.modifiedAt());
    for (String server : awaited) {
      movedAt = Math.max(movedAt, joinedAt(helix, server));
    }
    Set<String> holders = new HashSet<>(listed);
    // Helix is about to take such a server out of the external view.
    boolean oneJustDied = holders.retainAll(alive);
    return new SegmentPlacement(
        Collections.unmodifiableMap(assigned),
        oneJustDied || !awaited.isEmpty(),
        ideal.modifiedAt(),
        oneJustDied ? System.currentTimeMillis() : movedAt,
        new SegmentPlacement.Version(ideal.number(), external.number(), holders));
  }

  private SegmentPlacement.Replicas replicas(Set<String> servers, Map<String, String> states) {
    List<String> seen = servers.stream().map(server -> states.getOrDefault(server, "")).toList();
    for (String server : servers) {
      if (!"ONLINE".equals(states.get(server)) && !"ERROR".equals(states.get(server))) {
        behind.add(server);
      }
    }
    return new SegmentPlacement.Replicas(
        servers.size(),
        Collections.frequency(seen, "ONLINE"),
        Collections.frequency(seen, "ERROR"));
  }

  private void noteHolders(Set<String> servers, Map<String, String> states) {
    listed.addAll(states.keySet());
    states.forEach(
        (server, state) -> {
          if (!servers.contains(server) && !state.equals("ERROR")) {
            behind.add(server);
          }
        });
  }

  private static boolean isEnabled(HelixDataAccessor helix, String server) {
    InstanceConfig config = helix.getProperty(helix.keyBuilder().instanceConfig(server));
    return config != null && config.getInstanceEnabled();
  }

  private static long joinedAt(HelixDataAccessor helix, String server) {
    HelixProperty.Stat stat = helix.getPropertyStat(helix.keyBuilder().liveInstance(server));
    return stat == null ? 0 : stat.getCreationTime();
  }
}
