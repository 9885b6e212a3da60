package io.lakesync.it.chaos;

import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Delta table on S3 that keeps changing, each commit in several segments at once. */
final class ChangingTable implements AutoCloseable {
  private static final int FILES = 6;
  private static final long PAUSE_MILLIS = 2000;

  private final KernelTable table = new KernelTable();
  private final String uri = S3Server.shared().newBucket() + "/chaos";
  private final Random random;

  /** Every version's checksum, oldest first. */
  private final List<Checksum> versions = new CopyOnWriteArrayList<>();

  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private @Nullable Future<?> changes;

  ChangingTable(Random random) {
    this.random = random;
    commit(newFiles(FILES), List.of());
  }

  /** Each file fills a segment. */
  TableDefinition definition() {
    return table.definition(uri).set("lakesync.segment.targetSize", "4KB");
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

  /** Replaces one or two files, and deletes rows in another. */
  private void change() {
    List<DataFile> files = new ArrayList<>(table.files());
    // Mostly the newest, so that a swap that spans many commits still keeps some segments.
    if (random.nextInt(10) > 0) {
      files = files.subList(FILES / 3, FILES);
    }
    Collections.shuffle(files, random);
    int replaced = 1 + random.nextInt(2);
    List<DataFile> added = new ArrayList<>(newFiles(replaced));
    DataFile thinned = files.get(replaced).withoutEvery(2 + random.nextInt(30));
    added.add(thinned.equals(files.get(replaced)) ? newFiles(1).get(0) : thinned);
    commit(added, files.subList(0, replaced + 1));
  }

  private List<DataFile> newFiles(int count) {
    return Stream.generate(() -> table.write(100 + random.nextInt(20))).limit(count).toList();
  }

  private void commit(List<DataFile> added, List<DataFile> removed) {
    table.commit(added, removed);
    versions.add(table.checksum());
    table.copyTo(uri);
  }
}
