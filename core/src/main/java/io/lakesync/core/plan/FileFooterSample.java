package io.lakesync.core.plan;

import io.lakesync.core.ControllerThreadsAndTimeouts;
import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Estimates the {@link FileWeights weights} of files that are to be built, from a bounded number of
 * their footers: those of the largest, and of an even sample that stands for all the others.
 */
final class FileFooterSample {
  static final int MOST_FOOTERS = 256;

  /** Files that together are this many times smaller than a read's limit are not looked at. */
  private static final int NEGLIGIBLE = 2048;

  private final Map<Slice, SliceSize> sizes = new ConcurrentHashMap<>();
  private final Map<String, Long> weights = new HashMap<>();

  FileFooterSample(List<Slice> slices, SegmentSizeLimits limits, Function<Slice, SliceSize> size) {
    if (Slice.totalBytes(slices) <= limits.weight() / NEGLIGIBLE) {
      return;
    }
    List<Slice> bySize =
        slices.stream()
            .sorted(Comparator.comparingLong(Slice::bytes).reversed().thenComparing(Slice::id))
            .toList();
    List<Slice> largest = bySize.subList(0, Math.min(bySize.size(), MOST_FOOTERS / 2));
    List<Slice> sample = evenSample(bySize.subList(largest.size(), bySize.size()));
    read(Stream.concat(largest.stream(), sample.stream()).toList(), size);
    double weightPerByte = weightPerByte(sample.stream().filter(sizes::containsKey).toList());
    for (Slice slice : slices) {
      SliceSize measured = sizes.get(slice);
      long weight =
          measured == null
              ? (long) (weightPerByte * slice.bytes())
              : FileWeights.weightOf(measured);
      // A footer counts the deleted rows too, so it says nothing new about an ordinary file.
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

  /** Stops at the first file that cannot be read. The task that reads it will say what is wrong. */
  private void read(List<Slice> slices, Function<Slice, SliceSize> size) {
    AtomicBoolean failed = new AtomicBoolean();
    ControllerThreadsAndTimeouts.forEachInParallel(
        slices,
        slice -> {
          try {
            if (!failed.get()) {
              sizes.put(slice, size.apply(slice));
            }
          } catch (LakeException unreadable) {
            failed.set(true);
          }
        });
  }

  private double weightPerByte(List<Slice> measured) {
    double weight = measured.stream().map(sizes::get).mapToDouble(FileWeights::weightOf).sum();
    return weight / Math.max(1, Slice.totalBytes(measured));
  }
}
