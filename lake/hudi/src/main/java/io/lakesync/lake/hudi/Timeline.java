package io.lakesync.lake.hudi;

import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;

/** One listing of the active timeline. Instants are named by the time that they were requested. */
final class Timeline {
  private static final Pattern NAME =
      Pattern.compile("(\\d+)(?:_(\\d+))?\\.([a-z]+)(\\.requested|\\.inflight)?");
  private static final Set<String> COMMITS = Set.of("commit", "deltacommit", "replacecommit");
  private static final Set<String> PENDING_ONLY =
      Set.of("inflight", "compaction", "logcompaction", "clustering");

  /**
   * A completed write.
   *
   * @param completion when it completed; the instant itself where the table does not record that
   * @param file its metadata, from the table's root
   */
  record Entry(String instant, String completion, String file) {}

  private final NavigableMap<String, Entry> completed = new TreeMap<>();
  private final NavigableMap<String, Long> startedAtMillis = new TreeMap<>();
  private final Map<String, Instant> completedAt = new HashMap<>();
  private final NavigableMap<String, String> cleanPlans = new TreeMap<>();
  private final Set<String> savepoints = new HashSet<>();

  static Timeline list(TableFolder folder, TableProperties properties) throws IOException {
    Timeline timeline = new Timeline();
    for (FileStatus file : folder.list(properties.timelineFolder())) {
      timeline.add(properties.timelineFolder(), file);
    }
    return timeline;
  }

  private void add(String folder, FileStatus file) {
    Matcher name = NAME.matcher(file.getPath().getName());
    if (!name.matches()) {
      return;
    }
    String instant = name.group(1);
    String action = name.group(3);
    String state = name.group(4);
    String path = TableFolder.join(folder, name.group());
    if (COMMITS.contains(action) || PENDING_ONLY.contains(action)) {
      startedAtMillis.merge(instant, file.getModificationTime(), Math::min);
    }
    if (COMMITS.contains(action) && state == null) {
      String completion = Objects.requireNonNullElse(name.group(2), instant);
      completed.put(instant, new Entry(instant, completion, path));
      completedAt.put(instant, Instant.ofEpochMilli(file.getModificationTime()));
    } else if (action.equals("clean") && ".requested".equals(state)) {
      cleanPlans.put(instant, path);
    } else if (action.equals("savepoint")) {
      savepoints.add(instant);
    }
  }

  /** The completed writes, by instant. */
  NavigableMap<String, Entry> completed() {
    return Collections.unmodifiableNavigableMap(completed);
  }

  /** By the storage's clock, since an instant's own digits are in its writer's time zone. */
  Optional<Instant> firstCompletion(Set<String> instants) {
    return instants.stream().map(completedAt::get).filter(Objects::nonNull).min(Instant::compareTo);
  }

  Committed committed() {
    return committed(completed.navigableKeySet());
  }

  /** What a query as of this instant sees. */
  Committed committedUpTo(String instant) {
    return committed(completed.headMap(instant, true).navigableKeySet());
  }

  private Committed committed(NavigableSet<String> instants) {
    // Archiving may pass over a savepoint, so a savepoint says nothing of where the archive ends.
    String archivedBefore =
        instants.stream()
            .filter(instant -> !savepoints.contains(instant))
            .findFirst()
            .orElse(instants.isEmpty() ? "" : instants.last());
    NavigableSet<String> pending = new TreeSet<>(startedAtMillis.headMap(archivedBefore).keySet());
    pending.removeAll(instants);
    return new Committed(new TreeSet<>(instants), archivedBefore, pending);
  }

  /** Whether a write with this instant is pending or completed. */
  boolean has(String instant) {
    return startedAtMillis.containsKey(instant);
  }

  /** By the storage's clock, a time before which only archived writes touched any file. */
  long activeSinceMillis() {
    return startedAtMillis.entrySet().stream()
        .filter(started -> !savepoints.contains(started.getKey()))
        .mapToLong(Map.Entry::getValue)
        .min()
        .orElse(Long.MIN_VALUE);
  }

  /** The files that hold the plans of the cleans requested after this instant. */
  Collection<String> cleanPlansAfter(String instant) {
    return cleanPlans.tailMap(instant, false).values();
  }
}
