package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.Unchecked;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * A thread that looks up a dimension table's keys again and again, and checks every answer.
 *
 * <p>Version v of the dimension has the ids from {@code v * ROWS} on, so an id tells its version.
 * Its key is the note. All versions have the same keys, but for one that is each version's own. The
 * facts ask in turn for a common key and for the own key of one version after another.
 */
final class LookUpWatcher implements AutoCloseable {
  private static final int ROWS = 64;
  private static final long PAUSE_MILLIS = 20;

  private final Mirror facts;
  private final Mirror dimension;
  private final Set<Long> seen = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<Void> watching;
  private volatile long oldestAllowed = 1;
  private volatile boolean closed;

  LookUpWatcher(Mirror facts, Mirror dimension) {
    this.facts = facts;
    this.dimension = dimension;
    this.watching = CompletableFuture.runAsync(this::watch, work -> new Thread(work).start());
  }

  /** Writes the next version's file. The first is version 0, whose id 0 reads as a miss. */
  static DataFile writeVersion(KernelTable dimension) {
    return dimension.write(ROWS, id -> id % ROWS == 0 ? "own " + id / ROWS : "common " + id % ROWS);
  }

  static KernelTable facts() {
    KernelTable facts = new KernelTable();
    DataFile file =
        facts.write(2 * ROWS - 3, id -> (id % 2 == 0 ? "common " : "own ") + (id / 2 + 1));
    facts.commit(List.of(file), List.of());
    return facts;
  }

  /** Fails unless queries see this version now, and from now on none that is older. */
  void assertShows(long version) {
    oldestAllowed = version;
    ask();
  }

  /** The versions that the answers have had. */
  Set<Long> seen() {
    return seen;
  }

  /** Fails if any answer was wrong, or any query failed. */
  @Override
  public void close() {
    closed = true;
    watching.join();
  }

  private void watch() {
    while (!closed) {
      ask();
      Unchecked.run(() -> Thread.sleep(PAUSE_MILLIS));
    }
  }

  private void ask() {
    long oldest = oldestAllowed;
    check(
        facts.select("id, lookUp('%s', 'id', 'note', note)".formatted(dimension.name()), ""),
        oldest);
    if (PinotHome.sandboxHasMasks()) {
      String join =
          "SET useMultistageEngine = true; SELECT /*+ joinOptions(join_strategy='lookup') */ f.id,"
              + " d.id FROM %s f LEFT JOIN %s d ON f.note = d.note LIMIT 1000";
      check(facts.pinot().query(join.formatted(facts.name(), dimension.name())), oldest);
    }
    List<Long> ids = dimension.select("id", "").stream().map(row -> number(row, 0)).toList();
    long version = ids.get(0) / ROWS;
    assertThat(version).isGreaterThanOrEqualTo(oldest);
    assertThat(ids)
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, ROWS).mapToObj(row -> version * ROWS + row).toList());
  }

  /**
   * Pinot takes the server's current rows anew for each look-up. So a query that runs across a
   * switch goes on to the later version, but each look-up must be that of one whole version.
   */
  private void check(List<JsonNode> answer, long oldest) {
    List<JsonNode> rows = new ArrayList<>(answer);
    rows.sort(Comparator.comparing(row -> number(row, 0)));
    List<Long> versions = rows.stream().map(row -> number(row, 1) / ROWS).toList();
    assertThat(versions).hasSize(2 * ROWS - 3);
    assertThat(versions.get(0)).as("the first of %s", versions).isGreaterThanOrEqualTo(oldest);
    for (int own = 1; own < versions.size(); own += 2) {
      long before = versions.get(own - 1);
      long after = versions.get(own + 1);
      long owner = own / 2 + 1L;
      boolean right =
          versions.get(own) == 0
              ? before != owner || after != owner
              : versions.get(own) == owner && before <= owner && owner <= after;
      assertThat(right && before <= after).as("row %s of %s", own, versions).isTrue();
      seen.add(after);
    }
  }

  private static long number(JsonNode row, int column) {
    return row.get(column).isNull() ? 0 : Long.parseLong(row.get(column).asText());
  }
}
