package io.lakesync.generator.pinot;

import static io.lakesync.pinot.table.DimensionSegmentConventions.SERVED_NAME;

import io.lakesync.core.swap.CommitResult;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SegmentPlacement;
import io.lakesync.pinot.table.DimensionSegmentConventions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.model.LiveInstance;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.common.utils.helix.HelixHelper;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/**
 * Switches a dimension table's servers to a staged segment. Each step can be repeated, and any
 * controller can take the next, so a crash between two of them heals by itself.
 *
 * @see ServedDimensionSegmentZkMetadata
 */
public record DimensionSegmentSwitcher(PinotHelixResourceManager pinot, String table) {
  private static final Optional<CommitResult> WAITING = Optional.of(CommitResult.WAITING);

  /**
   * The visible segment, if servers do not hold it as they should: someone deleted the served
   * segment, a swap that was given up replaced it, it does not load, or the primary key is another.
   * An interrupted swap's segments are among them too, since their key may have been another.
   */
  public Set<String> segmentsToRebuild() {
    HelixSwapStore store = store();
    LineageAndPlacement view = store.readOnlyView();
    ServedDimensionSegmentZkMetadata served = served();
    Schema schema = pinot.getTableSchema(table);
    boolean intact =
        store.placementOnServers().segments().contains(SERVED_NAME)
            && schema != null
            && served.wasCheckedFor(DimensionSegmentConventions.primaryKeyHash(schema));
    Set<String> segments = new HashSet<>(view.uploaded());
    ServedDimensionSegmentZkMetadata.toServeOf(view.visible())
        .filter(name -> !intact || !served.pointsTo(name) || view.placement().of(name).allFailed())
        .ifPresent(segments::add);
    return segments;
  }

  /** Empty once every live server's look-ups have the rows of these staged segments. */
  Optional<CommitResult> switchTo(Set<String> segments, Lineage lineage) {
    if (segments.size() > 2) {
      throw new IllegalStateException("Servers can hold only one data segment of " + segments);
    }
    String staged = ServedDimensionSegmentZkMetadata.toServeOf(segments).orElseThrow();
    ServedDimensionSegmentZkMetadata served = served();
    if (!served.pointsTo(staged)) {
      SegmentZKMetadata metadata = store().metadata().of(List.of(staged)).get(staged);
      if (metadata == null || !clearFailedReplicas() || !served.pointTo(metadata, lineage)) {
        return WAITING;
      }
      served = served();
    }
    // Read after the metadata: a server that is not yet online may be loading the earlier file.
    SegmentPlacement placement = store().placementOnServers();
    if (!placement.segments().contains(SERVED_NAME)) {
      assignToEveryServer();
      return WAITING;
    }
    Set<String> sessions = onlineSessions();
    if (!served.pointsTo(staged) || sessions.isEmpty()) {
      return WAITING;
    }
    ServerReloadRequests requests = new ServerReloadRequests(pinot.getHelixZkManager(), table);
    return switch (requests.reload(served.lastChange(), sessions)) {
      case RELOADED -> placement.moving() ? WAITING : Optional.empty();
      case UNKNOWN -> WAITING;
      case FAILED -> {
        served.markUnloadable();
        yield Optional.of(CommitResult.UNLOADABLE);
      }
    };
  }

  /**
   * Takes the segment off its servers if none could load it, since Pinot never tries again. True
   * once nothing is left of an earlier assignment that would pass for the next file's failure.
   */
  private boolean clearFailedReplicas() {
    SegmentPlacement.Replicas replicas = store().placementOnServers().assigned().get(SERVED_NAME);
    if (replicas != null && replicas.allFailed()) {
      store().unassign(List.of(SERVED_NAME));
      return false;
    }
    return replicas != null || statesByServer().isEmpty();
  }

  /** As Pinot assigns a dimension table's segments. Its own call for that differs by release. */
  private void assignToEveryServer() {
    TableConfig config = pinot.getTableConfig(table);
    if (config != null) {
      String tenant = config.getTenantConfig().getServer();
      Map<String, String> states =
          HelixHelper.getServerInstancesForTenant(pinot.getHelixZkManager(), tenant).stream()
              .collect(Collectors.toMap(server -> server, server -> "ONLINE"));
      if (!states.isEmpty()) {
        store().updateAssignment(servers -> servers.putIfAbsent(SERVED_NAME, states));
      }
    }
  }

  private Set<String> onlineSessions() {
    HelixDataAccessor helix = pinot.getHelixZkManager().getHelixDataAccessor();
    Set<String> sessions = new HashSet<>();
    statesByServer()
        .forEach(
            (server, state) -> {
              LiveInstance live = helix.getProperty(helix.keyBuilder().liveInstance(server));
              if (live != null && state.equals("ONLINE")) {
                sessions.add(live.getEphemeralOwner());
              }
            });
    return sessions;
  }

  private Map<String, String> statesByServer() {
    return Optional.ofNullable(pinot.getTableExternalView(table))
        .map(view -> view.getStateMap(SERVED_NAME))
        .orElse(Map.of());
  }

  private ServedDimensionSegmentZkMetadata served() {
    return new ServedDimensionSegmentZkMetadata(pinot, table);
  }

  private HelixSwapStore store() {
    return new HelixSwapStore(pinot, table);
  }
}
