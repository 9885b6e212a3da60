package io.lakesync.core.isolation;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeFormat;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A source table whose reader runs in {@link LakeClassLoader}, on threads that have it as their
 * context class loader. The threads form a fork-join pool, so that a library's parallel streams
 * stay on them too. Each table has its own pool, so that a hung source blocks no other.
 */
public final class ClassLoaderIsolatedTable implements LakeTable {
  private static final int THREADS = Math.max(4, Runtime.getRuntime().availableProcessors());

  private static @Nullable LakeClassLoader loader;

  private final ForkJoinPool pool;
  private final LakeTable table;

  private ClassLoaderIsolatedTable(ForkJoinPool pool, LakeTable table) {
    this.pool = pool;
    this.table = table;
  }

  public static LakeTable open(TaskType type, Location location) {
    ClassLoader lakeLoader = loader();
    ForkJoinPool pool =
        new ForkJoinPool(THREADS, owner -> new Worker(owner, lakeLoader), null, false);
    try {
      return new ClassLoaderIsolatedTable(
          pool, call(pool, () -> format(type, lakeLoader).open(location)));
    } catch (RuntimeException | Error e) {
      pool.shutdownNow();
      throw e;
    }
  }

  @Override
  public Snapshot latest() {
    return call(pool, table::latest);
  }

  @Override
  public Snapshot at(String id) {
    return call(pool, () -> table.at(id));
  }

  @Override
  public void slices(Snapshot snapshot, Consumer<Slice> sink) {
    call(pool, Executors.callable(() -> table.slices(snapshot, sink)));
  }

  @Override
  public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    call(pool, Executors.callable(() -> table.slices(snapshot, columns, sink)));
  }

  @Override
  public Optional<Set<String>> changedSlices(
      Snapshot from, Snapshot to, List<Field> columns, BiConsumer<Slice, List<Bounds>> added) {
    return call(pool, () -> table.changedSlices(from, to, columns, added));
  }

  /** It only parses text, which takes far less time than a hand-over to the pool. */
  @Override
  public String keyOf(Slice slice) {
    return table.keyOf(slice);
  }

  @Override
  public Optional<ColumnNameHistory> nameHistory(Snapshot snapshot) {
    return call(pool, () -> table.nameHistory(snapshot));
  }

  @Override
  public Optional<Backlog> backlog(String id, Snapshot upTo) {
    return call(pool, () -> table.backlog(id, upTo));
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    call(pool, Executors.callable(() -> table.readByLibrary(snapshot, slice, columns, sink)));
  }

  @Override
  public BitSet deletedRows(Snapshot snapshot, Slice slice, Part part) {
    return call(pool, () -> table.deletedRows(snapshot, slice, part));
  }

  @Override
  public int rowGroups(Slice slice) {
    return call(pool, () -> table.rowGroups(slice));
  }

  @Override
  public SliceSize size(Snapshot snapshot, Slice slice, List<Field> columns) {
    return call(pool, () -> table.size(snapshot, slice, columns));
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    call(pool, Executors.callable(() -> table.read(snapshot, slice, part, columns, sink)));
  }

  /** Closes in the background, so that it also works on an interrupted thread. */
  @Override
  public void close() {
    pool.execute(table::close);
    pool.shutdown();
  }

  private static LakeFormat format(TaskType type, ClassLoader lakeLoader) {
    return ServiceLoader.load(LakeFormat.class, lakeLoader).stream()
        .map(ServiceLoader.Provider::get)
        .filter(format -> format.name().equals(type.format()))
        .findAny()
        .orElseThrow(() -> new IllegalStateException("The jar has no reader for " + type.format()));
  }

  private static synchronized ClassLoader loader() {
    if (loader == null) {
      try {
        loader = LakeClassLoader.create();
      } catch (IOException | URISyntaxException e) {
        throw new Refusal(
            "Cannot unpack LakeSync's libraries (" + e + "). Make room in java.io.tmpdir.", e);
      }
    }
    return loader;
  }

  /**
   * Runs work in the pool and waits. It uses a FutureTask, because a ForkJoinTask cannot be
   * interrupted and rewraps exceptions.
   */
  private static <T> T call(ForkJoinPool pool, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    pool.execute(task);
    try {
      return task.get();
    } catch (InterruptedException e) {
      task.cancel(true);
      Thread.currentThread().interrupt();
      throw new Refusal("Reading the source was stopped before it ended. The next run retries.", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    }
  }

  private static final class Worker extends ForkJoinWorkerThread {
    Worker(ForkJoinPool pool, ClassLoader lakeLoader) {
      super(pool);
      setName("lakesync-lake");
      setContextClassLoader(lakeLoader);
    }
  }
}
