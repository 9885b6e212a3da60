package io.lakesync.testing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A thread that queries a mirror's checksum until it is closed, and remembers every answer. */
public final class QueryWatcher implements AutoCloseable {
  private static final long PAUSE_MILLIS = 20;
  private static final int PAUSES_WHILE_SPARK_WORKS = 25;
  private static final int MANY = 100;

  private final Mirror mirror;
  private final List<String> summed;
  private final Set<Checksum> versions = ConcurrentHashMap.newKeySet();
  private final Map<Checksum, Integer> answers = new ConcurrentHashMap<>();
  private final Queue<String> failures = new ConcurrentLinkedQueue<>();
  private final Thread test = Thread.currentThread();
  private final Thread thread = new Thread(this::watch, "watcher");
  private volatile boolean closed;

  QueryWatcher(Mirror mirror, List<String> summed) {
    this.mirror = mirror;
    this.summed = summed;
    thread.setDaemon(true);
    thread.start();
  }

  /** Notes Spark's rows of one source snapshot, before or after queries see it. */
  public void allow(Rows version) {
    versions.add(Checksum.of(version, summed));
  }

  /** How many answers Pinot reported as complete. */
  public int complete() {
    return answers.values().stream().mapToInt(Integer::intValue).sum();
  }

  /** The errors of the other queries. */
  public List<String> failures() {
    return List.copyOf(failures);
  }

  /** The complete answers that no allowed snapshot has, and how often each came. */
  public Map<Checksum, Integer> wrong() {
    Map<Checksum, Integer> wrong = new HashMap<>(answers);
    wrong.keySet().removeAll(versions);
    return wrong;
  }

  /** Stops, and fails unless it got many answers, of several snapshots, and nothing else. */
  public void assertSawOnlyWholeVersions() {
    Eventually.holds("the watcher has asked often", () -> complete() + failures.size() >= MANY);
    close();
    if (!wrong().isEmpty() || !failures.isEmpty() || answers.size() < 2) {
      throw new AssertionError(
          "Wrong answers: %s%nFailed queries: %s, such as %s%nAll answers: %s%nVersions: %s"
              .formatted(wrong(), failures.size(), failures.peek(), answers, versions));
    }
  }

  @Override
  public void close() {
    closed = true;
    Unchecked.run(thread::join);
  }

  private void watch() {
    while (!closed) {
      try {
        answers.merge(mirror.checksum(summed), 1, Integer::sum);
      } catch (RuntimeException e) {
        failures.add(e.toString());
      }
      pause();
    }
  }

  /** A test that waits for Spark starts no swap, so two queries a second are enough then. */
  private void pause() {
    int pauses = 0;
    do {
      Unchecked.run(() -> Thread.sleep(PAUSE_MILLIS));
    } while (++pauses < PAUSES_WHILE_SPARK_WORKS && Spark.isAwaitedBy(test));
  }
}
