package io.lakesync.lake.hudi.timeline;

import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.hudi.table.HudiTableProperties;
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

/**
 * One listing of Hudi's active timeline. A write is identified by its instant, which is the time
 * when it was requested.
 */
public final class ActiveTimeline {
  /** The actions of completed writes. */
  public static final Set<String> COMMITS = Set.of("commit", "deltacommit", "replacecommit");

  private static final Pattern NAME =
      Pattern.compile("(\\d+)(?:_(\\d+))?\\.([a-z]+)(\\.requested|\\.inflight)?");
  private static final Set<String> PENDING_ONLY =
      Set.of("inflight", "compaction", "logcompaction", "clustering");

  /**
   * A completed write.
   *
   * @param completion when the write completed, or its instant if the table does not record that
   * @param file the path of its commit metadata, relative to the table's root
   */
  public record CompletedWrite(String instant, String completion, String file) {}

  private final NavigableMap<String, CompletedWrite> completed = new TreeMap<>();
  private final NavigableMap<String, Long> startedAtMillis = new TreeMap<>();
  private final Map<String, Instant> completedAt = new HashMap<>();
  private final NavigableMap<String, String> cleanPlans = new TreeMap<>();
  private final Set<String> savepoints = new HashSet<>();

  public static ActiveTimeline list(HudiTableFolder folder, HudiTableProperties properties)
      throws IOException {
    ActiveTimeline timeline = new ActiveTimeline();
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
    String path = HudiTableFolder.join(folder, name.group());
    if (COMMITS.contains(action) || PENDING_ONLY.contains(action)) {
      startedAtMillis.merge(instant, file.getModificationTime(), Math::min);
    }
    if (COMMITS.contains(action) && state == null) {
      String completion = Objects.requireNonNullElse(name.group(2), instant);
      completed.put(instant, new CompletedWrite(instant, completion, path));
      completedAt.put(instant, Instant.ofEpochMilli(file.getModificationTime()));
    } else if (action.equals("clean") && ".requested".equals(state)) {
      cleanPlans.put(instant, path);
    } else if (action.equals("savepoint")) {
      savepoints.add(instant);
    }
  }

  /** The completed writes, by instant. */
  public NavigableMap<String, CompletedWrite> completed() {
    return Collections.unmodifiableNavigableMap(completed);
  }

  /**
   * When the first of these writes completed. This uses the storage's clock, since an instant's
   * digits are in the writer's unknown time zone.
   */
  public Optional<Instant> firstCompletion(Set<String> instants) {
    return instants.stream().map(completedAt::get).filter(Objects::nonNull).min(Instant::compareTo);
  }

  /** When the last of these writes completed, by the storage's clock. 0 if none is active. */
  public long lastCompletionMillis(Set<String> instants) {
    return instants.stream()
        .map(completedAt::get)
        .filter(Objects::nonNull)
        .mapToLong(Instant::toEpochMilli)
        .max()
        .orElse(0);
  }

  public CommittedInstants committed() {
    return committed(completed.navigableKeySet());
  }

  /** The writes that a query as of this instant sees. */
  public CommittedInstants committedUpTo(String instant) {
    return committed(completed.headMap(instant, true).navigableKeySet());
  }

  private CommittedInstants committed(NavigableSet<String> instants) {
    // Archiving may skip a savepointed commit, so such a commit does not show where the archive
    // ends.
    String archivedBefore =
        instants.stream()
            .filter(instant -> !savepoints.contains(instant))
            .findFirst()
            .orElse(instants.isEmpty() ? "" : instants.last());
    NavigableSet<String> pending = new TreeSet<>(startedAtMillis.headMap(archivedBefore).keySet());
    pending.removeAll(instants);
    return new CommittedInstants(new TreeSet<>(instants), archivedBefore, pending);
  }

  /** Whether a write with this instant is pending or completed. */
  public boolean has(String instant) {
    return startedAtMillis.containsKey(instant);
  }

  /**
   * When the oldest active write started, by the storage's clock. A file last modified before then
   * was written only by archived writes.
   */
  public long activeSinceMillis() {
    return startedAtMillis.entrySet().stream()
        .filter(started -> !savepoints.contains(started.getKey()))
        .mapToLong(Map.Entry::getValue)
        .min()
        .orElse(Long.MIN_VALUE);
  }

  /** The files that hold the plans of the cleans requested after this instant. */
  public Collection<String> cleanPlansAfter(String instant) {
    return cleanPlans.tailMap(instant, false).values();
  }
}
