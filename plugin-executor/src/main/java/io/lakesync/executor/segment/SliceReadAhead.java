package io.lakesync.executor.segment;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a segment's slices in turn, and meanwhile fetches the small ones that come next. A segment
 * of many small files would otherwise take the storage's latency once for each.
 */
final class SliceReadAhead {
  private static final int SLICES_AHEAD = 4;
  private static final long SMALL_SLICE_BYTES = 1 << 20;

  /** A small file can hold many rows. One that outgrows this is read again when its turn comes. */
  private static final long HELD_VALUES = 1 << 20;

  private static final long HELD_BYTES = 8 << 20;

  /**
   * Limits the slices that are fetched ahead over all of a minion's tasks, to one for each 64 MB of
   * heap. A slice that gets no permit is read in its turn.
   */
  private static final Semaphore FETCHES =
      new Semaphore((int) Math.min(Runtime.getRuntime().maxMemory() >> 26, 1024));

  private final Read read;
  private volatile boolean worthIt = true;

  /** Hands over one slice's rows. */
  interface Read {
    void accept(Slice slice, Consumer<Batch> sink) throws Exception;
  }

  SliceReadAhead(Read read) {
    this.read = read;
  }

  /** Asks for each slice's sink when its turn comes. */
  void forEach(List<Slice> slices, Function<Slice, Consumer<Batch>> sinks) throws Exception {
    ExecutorService readers =
        Executors.newFixedThreadPool(SLICES_AHEAD, work -> new Thread(work, "lakesync-read"));
    Map<Integer, Future<Optional<List<Batch>>>> fetches = new HashMap<>();
    try {
      int next = 1;
      for (int turn = 0; turn < slices.size(); turn++) {
        for (; next < Math.min(slices.size(), turn + 1 + SLICES_AHEAD); next++) {
          Slice slice = slices.get(next);
          if (worthIt && slice.bytes() <= SMALL_SLICE_BYTES && FETCHES.tryAcquire()) {
            fetches.put(next, readers.submit(() -> fetch(slice)));
          }
        }
        Consumer<Batch> sink = sinks.apply(slices.get(turn));
        Optional<List<Batch>> fetched = await(fetches.get(turn));
        if (fetched.isPresent()) {
          fetched.get().forEach(sink);
        } else {
          read.accept(slices.get(turn), sink);
        }
        FETCHES.release(fetches.remove(turn) == null ? 0 : 1);
      }
    } finally {
      FETCHES.release(fetches.size());
      readers.shutdownNow();
    }
  }

  private Optional<List<Batch>> fetch(Slice slice) throws Exception {
    Held held = new Held();
    try {
      read.accept(slice, held::add);
      return Optional.of(held.batches);
    } catch (TooLarge e) {
      worthIt = false;
      return Optional.empty();
    }
  }

  private static Optional<List<Batch>> await(@Nullable Future<Optional<List<Batch>>> fetch)
      throws Exception {
    try {
      return fetch == null ? Optional.empty() : fetch.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  private static final class Held {
    private final List<Batch> batches = new ArrayList<>();
    private final Set<Vector> dictionaries = Collections.newSetFromMap(new IdentityHashMap<>());
    private long values;
    private long bytes;

    void add(Batch batch) {
      for (Vector column : batch.columns()) {
        values += batch.rows();
        count(column);
      }
      if (!batches.isEmpty() && (values > HELD_VALUES || bytes > HELD_BYTES)) {
        throw new TooLarge();
      }
      batches.add(batch);
    }

    private void count(Vector vector) {
      if (vector instanceof Vector.Coded coded && dictionaries.add(coded.dictionary())) {
        count(coded.dictionary());
      }
      bytes += vector instanceof Vector.Bytes blobs ? blobs.data().length : 0;
      // Nothing tells how large these are, but one batch of them is bounded.
      bytes += vector instanceof Vector.Boxed && !batches.isEmpty() ? HELD_BYTES + 1 : 0;
    }
  }

  private static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
