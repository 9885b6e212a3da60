package io.lakesync.core.plan;

import io.lakesync.core.ControllerThreadsAndTimeouts;
import io.lakesync.core.Hashes;
import io.lakesync.core.Refusal;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Estimates the {@link FileWeights weights} of files that are to be built, from a bounded number of
 * their footers: those of the largest, and of an even sample that stands for all the others.
 */
final class FileFooterSample {
  static final int MOST_FOOTERS = 256;

  /**
   * Files that together have no more than this are not worth a request, so small commits cost none.
   */
  private static final long NEGLIGIBLE_BYTES = 64 << 10;

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

  private final Map<Slice, SliceSize> sizes = new HashMap<>();
  private final Map<String, Long> weights = new HashMap<>();

  FileFooterSample(List<Slice> slices, SegmentSizeLimits limits, Function<Slice, SliceSize> size) {
    if (Slice.totalBytes(slices) <= NEGLIGIBLE_BYTES) {
      return;
    }
    List<Slice> bySize =
        slices.stream()
            .sorted(Comparator.comparingLong(Slice::bytes).reversed().thenComparing(Slice::id))
            .toList();
    List<Slice> largest = bySize.subList(0, Math.min(bySize.size(), MOST_FOOTERS / 2));
    List<Slice> sample = evenSample(bySize.subList(largest.size(), bySize.size()));
    sizes.putAll(read(Stream.concat(largest.stream(), sample.stream()).toList(), size));
    double weightPerByte = weightPerByte(sample.stream().filter(sizes::containsKey).toList());
    for (Slice slice : slices) {
      SliceSize measured = sizes.get(slice);
      long weight =
          measured == null
              ? (long) (weightPerByte * slice.bytes())
              : FileWeights.weightOf(measured);
      if (limits.sizeOf(slice.bytes(), weight) > slice.bytes()) {
        weights.put(Hashes.ofFile(slice), weight);
      }
    }
  }

  FileWeights weights() {
    return new FileWeights(weights);
  }

  /** A slice's stored rows if its footer was read, and otherwise the most that there can be. */
  long mostRows(Slice slice) {
    SliceSize measured = sizes.get(slice);
    return measured == null ? Long.MAX_VALUE : measured.rows();
  }

  private static List<Slice> evenSample(List<Slice> slices) {
    int count = Math.min(slices.size(), MOST_FOOTERS / 2);
    return IntStream.range(0, count)
        .mapToObj(i -> slices.get((int) ((long) i * slices.size() / count)))
        .toList();
  }

  /**
   * Makes do with what it has once a file cannot be read, or the storage is slow. The task that
   * reads the file will say what is wrong.
   */
  private static Map<Slice, SliceSize> read(List<Slice> slices, Function<Slice, SliceSize> size) {
    Map<Slice, SliceSize> found = new ConcurrentHashMap<>();
    AtomicBoolean stopped = new AtomicBoolean();
    Consumer<Slice> readOne =
        slice -> {
          try {
            if (!stopped.get()) {
              found.put(slice, size.apply(slice));
            }
          } catch (LakeException unreadable) {
            stopped.set(true);
          }
        };
    try {
      ControllerThreadsAndTimeouts.WORKERS
          .submit(() -> ControllerThreadsAndTimeouts.forEachInParallel(slices, readOne))
          .get(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException incomplete) {
      return found;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal("Reading the source was stopped before it ended. The next run retries.", e);
    } finally {
      stopped.set(true);
    }
    return found;
  }

  private double weightPerByte(List<Slice> measured) {
    double weight = measured.stream().map(sizes::get).mapToDouble(FileWeights::weightOf).sum();
    return weight / Math.max(1, Slice.totalBytes(measured));
  }
}
