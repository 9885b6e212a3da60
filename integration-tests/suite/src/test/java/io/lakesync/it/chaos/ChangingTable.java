package io.lakesync.it.chaos;

import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Delta table on S3 that keeps changing, each commit in several segments at once. Each large file
 * nearly fills a segment, and the small files are packed beside them.
 */
final class ChangingTable implements AutoCloseable {
  private static final int LARGE_FILES = 6;
  private static final int LARGE_ROWS = 420;
  private static final int SMALL_FILES = 5;
  private static final int SMALL_ROWS = 3;
  private static final int COMMITS_PER_RESTORE = 30;
  private static final int LONGEST_RESTORE = 20;
  private static final long PAUSE_MILLIS = 2000;

  private final KernelTable table = new KernelTable();
  private final String uri = S3Server.shared().newBucket() + "/chaos";
  private final Random random;

  /** Every version's checksum, oldest first. */
  private final List<Checksum> versions = new CopyOnWriteArrayList<>();

  private final List<List<DataFile>> filesByVersion = new ArrayList<>();
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private @Nullable Future<?> changes;

  ChangingTable(Random random) {
    this.random = random;
    List<DataFile> files = new ArrayList<>();
    for (int i = 0; i < LARGE_FILES; i++) {
      files.add(table.write(LARGE_ROWS));
      if (i < SMALL_FILES) {
        files.add(table.write(SMALL_ROWS));
      }
    }
    commit(files);
  }

  /** Masks last for a few swaps, so that compaction and the deletion of bases go on throughout. */
  TableDefinition definition() {
    return table
        .definition(uri)
        .set("lakesync.segment.targetSize", "16KB")
        .set("lakesync.eraseWithin", "40s");
  }

  List<Checksum> versions() {
    return List.copyOf(versions);
  }

  void start() {
    changes = thread.scheduleWithFixedDelay(this::change, 0, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Lets the commit in progress finish, and fails if any commit did. */
  void stop() {
    if (changes != null && changes.isDone() && !changes.isCancelled()) {
      Unchecked.run(changes::get);
    }
    thread.shutdown();
    Unchecked.run(() -> thread.awaitTermination(1, TimeUnit.MINUTES));
  }

  @Override
  public void close() {
    thread.shutdown();
  }

  private void change() {
    commit(random.nextInt(COMMITS_PER_RESTORE) == 0 ? earlierFiles() : changedFiles());
  }

  /** A RESTORE, which brings back rows that segments built since then lack. */
  private List<DataFile> earlierFiles() {
    int count = filesByVersion.size();
    return filesByVersion.get(Math.max(0, count - 2 - random.nextInt(LONGEST_RESTORE)));
  }

  /**
   * Deletes rows of a large file by a deletion vector. Half the time a large file is also replaced,
   * and half the time a small one, which makes the delete an update and takes a file out of a
   * packed segment.
   */
  private List<DataFile> changedFiles() {
    List<DataFile> large = filesWithRows(LARGE_ROWS);
    List<DataFile> small = filesWithRows(SMALL_ROWS);
    int thinned = random.nextInt(LARGE_FILES);
    large.set(thinned, withFewerRows(large.get(thinned)));
    if (random.nextBoolean()) {
      // Mostly the newest, so that a swap that spans many commits still keeps some segments.
      int spared = random.nextInt(10) > 0 ? LARGE_FILES / 2 : 0;
      large.set(random.nextInt(spared, LARGE_FILES), table.write(LARGE_ROWS));
    }
    if (random.nextBoolean()) {
      small.set(random.nextInt(SMALL_FILES), table.write(SMALL_ROWS));
    }
    return Stream.concat(large.stream(), small.stream()).toList();
  }

  /** Now and then it loses more than the fifth of its rows that makes compaction due. */
  private DataFile withFewerRows(DataFile file) {
    return random.nextInt(20) == 0
        ? file.withoutEvery(2 + random.nextInt(3))
        : file.without(random.ints(SMALL_ROWS, 0, file.rows()).toArray());
  }

  /** Oldest first. */
  private List<DataFile> filesWithRows(int rows) {
    return table.files().stream()
        .filter(file -> file.rows() == rows)
        .sorted(Comparator.comparingLong(DataFile::firstId))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Makes a version that has exactly these files. */
  private void commit(List<DataFile> files) {
    List<DataFile> before = table.files();
    table.commit(
        files.stream().filter(file -> !before.contains(file)).toList(),
        before.stream().filter(file -> !files.contains(file)).toList());
    filesByVersion.add(files);
    versions.add(table.checksum());
    table.copyTo(uri);
  }
}
