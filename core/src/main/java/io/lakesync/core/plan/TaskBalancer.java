package io.lakesync.core.plan;

import io.lakesync.core.wire.MaskedSegmentSpec;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Divides work among minion tasks, so that each reads about as much. */
public final class TaskBalancer {
  /** Opening a file costs about as much as reading this many bytes of one. */
  private static final long BYTES_PER_OPEN = 64 << 10;

  private record Load(int task, long cost) {}

  private TaskBalancer() {}

  /** The cost of reading a part of each of these slices, counted in bytes. */
  public static long cost(List<Slice> slices, Part part) {
    return Slice.totalBytes(slices) / part.count() + slices.size() * BYTES_PER_OPEN;
  }

  /** The cost of making masks that have the same deletes. */
  static long cost(List<MaskedSegmentSpec> masks) {
    MaskedSegmentSpec mask = masks.get(0);
    return mask.changed().stream().mapToLong(mask::keyBytes).sum()
        + ((long) masks.size() + mask.changed().size()) * BYTES_PER_OPEN;
  }

  /**
   * Gives the costliest item to the least loaded task, and so on.
   *
   * @return each task's items, costliest first; at least one task, even for no items
   */
  public static <T> List<List<T>> divide(List<T> items, ToLongFunction<T> cost, int maxTasks) {
    List<List<T>> tasks = new ArrayList<>();
    PriorityQueue<Load> loads =
        new PriorityQueue<>(Comparator.comparingLong(Load::cost).thenComparingInt(Load::task));
    do {
      loads.add(new Load(tasks.size(), 0));
      tasks.add(new ArrayList<>());
    } while (tasks.size() < Math.min(maxTasks, items.size()));
    long[] costs = items.stream().mapToLong(cost).toArray();
    IntStream.range(0, costs.length)
        .boxed()
        .sorted(Comparator.comparingLong(item -> -costs[item]))
        .forEachOrdered(
            item -> {
              Load lightest = loads.remove();
              tasks.get(lightest.task()).add(items.get(item));
              loads.add(new Load(lightest.task(), lightest.cost() + costs[item]));
            });
    return tasks;
  }
}
