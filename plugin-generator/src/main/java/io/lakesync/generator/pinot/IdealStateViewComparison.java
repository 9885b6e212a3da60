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
import org.apache.helix.model.ExternalView;
import org.apache.helix.model.IdealState;
import org.apache.helix.model.InstanceConfig;

/** Compares a table's ideal state with its external view and with the servers that are alive. */
final class IdealStateViewComparison {
  private final HelixDataAccessor helix;
  private final IdealState ideal;
  private final ExternalView external;
  private final Set<String> alive;

  /** The servers that the external view lists. */
  private final Set<String> listed = new HashSet<>();

  /** The servers that have a segment to load or to drop, and have not failed at it. */
  private final Set<String> behind = new HashSet<>();

  IdealStateViewComparison(HelixDataAccessor helix, IdealState ideal, ExternalView external) {
    this.helix = helix;
    this.ideal = ideal;
    this.external = external;
    this.alive = Set.copyOf(helix.getChildNames(helix.keyBuilder().liveInstances()));
  }

  SegmentPlacement read() {
    Map<String, Map<String, String>> wanted = ideal.getRecord().getMapFields();
    Map<String, Map<String, String>> actual = external.getRecord().getMapFields();
    Map<String, SegmentPlacement.Replicas> assigned = new HashMap<>();
    wanted.forEach(
        (segment, servers) ->
            assigned.put(
                segment, replicas(servers.keySet(), actual.getOrDefault(segment, Map.of()))));
    actual.forEach(
        (segment, states) -> noteHolders(wanted.getOrDefault(segment, Map.of()).keySet(), states));

    long assignedAt = ideal.getRecord().getModifiedTime();
    long movedAt = Math.max(assignedAt, external.getRecord().getModifiedTime());
    behind.removeIf(server -> !alive.contains(server) || !isEnabled(server));
    for (String server : behind) {
      movedAt = Math.max(movedAt, joinedAt(server));
    }
    // Helix is about to take such a server out of the external view.
    boolean oneJustDied = listed.retainAll(alive);
    return new SegmentPlacement(
        assigned,
        oneJustDied || !behind.isEmpty(),
        assignedAt,
        oneJustDied ? System.currentTimeMillis() : movedAt,
        new SegmentPlacement.Version(
            ideal.getRecord().getVersion(), external.getRecord().getVersion(), listed));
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

  private void noteHolders(Set<String> assigned, Map<String, String> states) {
    listed.addAll(states.keySet());
    states.forEach(
        (server, state) -> {
          if (!assigned.contains(server) && !state.equals("ERROR")) {
            behind.add(server);
          }
        });
  }

  private boolean isEnabled(String server) {
    InstanceConfig config = helix.getProperty(helix.keyBuilder().instanceConfig(server));
    return config != null && config.getInstanceEnabled();
  }

  private long joinedAt(String server) {
    HelixProperty.Stat stat = helix.getPropertyStat(helix.keyBuilder().liveInstance(server));
    return stat == null ? 0 : stat.getCreationTime();
  }
}
