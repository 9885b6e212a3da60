package io.lakesync.core.plan;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * The data segments that make up a snapshot.
 *
 * @param keep those that exist already
 */
public record Plan(Set<String> keep, List<Build> builds) {
  /** Opening a file costs about as much as reading this many bytes of one. */
  private static final long BYTES_PER_OPEN = 64 << 10;

  /** One segment to build: whole slices, or a part of one. */
  public record Build(List<Slice> slices, Part part) {
    public long bytes() {
      return slices.stream().mapToLong(Slice::bytes).sum() / part.count();
    }

    private long work() {
      return bytes() + slices.size() * BYTES_PER_OPEN;
    }
  }

  /** Deals the builds out to at most this many tasks, and at least one, balanced by bytes. */
  public List<List<Build>> shares(int maxTasks) {
    record Load(int share, long work) {}
    List<List<Build>> shares = new ArrayList<>();
    PriorityQueue<Load> loads =
        new PriorityQueue<>(Comparator.comparingLong(Load::work).thenComparingInt(Load::share));
    do {
      loads.add(new Load(shares.size(), 0));
      shares.add(new ArrayList<>());
    } while (shares.size() < Math.min(maxTasks, builds.size()));
    record Weighed(Build build, long work) {}
    builds.stream()
        .map(build -> new Weighed(build, build.work()))
        .sorted(Comparator.comparingLong(Weighed::work).reversed())
        .forEachOrdered(
            next -> {
              Load lightest = loads.remove();
              shares.get(lightest.share()).add(next.build());
              loads.add(new Load(lightest.share(), lightest.work() + next.work()));
            });
    return shares;
  }
}
