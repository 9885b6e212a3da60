package io.lakesync.server;

import io.lakesync.core.plan.provenance.SegmentNames;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/** The names of a table's loaded LakeSync segments, grouped by the base whose files they have. */
final class LoadedSegmentsByBase {
  private final Map<String, NavigableSet<String>> byBase = new HashMap<>();

  synchronized void add(String segment) {
    if (SegmentNames.isOurs(segment)) {
      byBase.computeIfAbsent(SegmentNames.baseOf(segment), base -> new TreeSet<>()).add(segment);
    }
  }

  synchronized void remove(String segment) {
    String base = SegmentNames.baseOf(segment);
    NavigableSet<String> siblings = byBase.get(base);
    if (siblings != null && siblings.remove(segment) && siblings.isEmpty()) {
      byBase.remove(base);
    }
  }

  /** The newest is the last to be deleted. Names sort by time. */
  synchronized Optional<String> newestWithBaseOf(String segment) {
    return Optional.ofNullable(byBase.get(SegmentNames.baseOf(segment))).map(NavigableSet::last);
  }
}
