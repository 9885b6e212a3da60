package io.lakesync.generator.pinot;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.HelixProperty;
import org.apache.helix.PropertyKey;
import org.apache.helix.model.ExternalView;

/**
 * Has one table's servers try again to load a segment that another replica serves. Pinot leaves a
 * failed replica as it is, even if only a controller died under its download. The segment would
 * then be gone with the next server, and a 0.11 broker flags nothing while that one comes back.
 */
public final class FailedReplicaRetrier {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

  private final HelixManager helix;
  private final String table;
  private int healthyVersion = -1;
  private Duration pause = FIRST_PAUSE;
  private Instant nextTry = Instant.MIN;

  public FailedReplicaRetrier(HelixManager helix, String table) {
    this.helix = helix;
    this.table = table;
  }

  /**
   * Call it often. It reads little while all is well, and backs off while loading keeps failing.
   */
  public synchronized void retry() {
    HelixDataAccessor data = helix.getHelixDataAccessor();
    PropertyKey key = data.keyBuilder().externalView(table);
    HelixProperty.Stat stat = data.getPropertyStat(key);
    if (stat == null || stat.getVersion() == healthyVersion || Instant.now().isBefore(nextTry)) {
      return;
    }
    ExternalView view =
        Objects.requireNonNullElseGet(data.getProperty(key), () -> new ExternalView(table));
    Map<String, List<String>> failedByServer = new TreeMap<>();
    view.getRecord()
        .getMapFields()
        .forEach(
            (segment, states) ->
                states.forEach(
                    (server, state) -> {
                      if (state.equals("ERROR") && states.containsValue("ONLINE")) {
                        failedByServer
                            .computeIfAbsent(server, none -> new ArrayList<>())
                            .add(segment);
                      }
                    }));
    if (failedByServer.isEmpty()) {
      healthyVersion = stat.getVersion();
      pause = Collections.max(List.of(pause.dividedBy(2), FIRST_PAUSE));
      return;
    }
    nextTry = Instant.now().plus(pause);
    pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
    failedByServer.forEach(
        (server, segments) ->
            helix
                .getClusterManagmentTool()
                .resetPartition(helix.getClusterName(), server, table, segments));
  }
}
