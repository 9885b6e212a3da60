package io.lakesync.generator.pinot;

import static io.lakesync.core.plan.provenance.SegmentNames.isMasked;

import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.swap.SwapStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the masked segments of each table hide. A segment's provenance never changes, so each is
 * read from ZooKeeper only once.
 */
final class SegmentMaskCache {
  private final Map<String, Map<String, Provenance.Mask>> byTable = new ConcurrentHashMap<>();

  /** The masks of the masked ones among these segments. It forgets the table's other segments. */
  List<Provenance.Mask> masks(String table, Set<String> segments, SwapStore store) {
    Map<String, Provenance.Mask> masks = new HashMap<>(byTable.getOrDefault(table, Map.of()));
    masks.keySet().retainAll(segments);
    List<String> unread =
        segments.stream().filter(name -> !masks.containsKey(name) && isMasked(name)).toList();
    store
        .records(unread)
        .forEach(
            (name, record) -> {
              if (record.provenance().orElse(null) instanceof Provenance.Data data) {
                data.mask().ifPresent(mask -> masks.put(name, mask));
              }
            });
    byTable.put(table, masks);
    return List.copyOf(masks.values());
  }

  void forgetTablesExcept(Set<String> tables) {
    byTable.keySet().retainAll(tables);
  }
}
