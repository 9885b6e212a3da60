package io.lakesync.core.plan;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.Plan.Build;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Covers each slice of a snapshot exactly once, building as little as it can. */
public final class Planner {
  /** Parquet's usual row group. At this target or above, a larger file surely has several. */
  private static final long USUAL_ROW_GROUP = 128L << 20;

  private final long targetSize;
  private final ToIntFunction<Slice> rowGroups;

  /** The slices, by hash, of which no kept segment holds anything. */
  private final Map<String, Slice> uncovered = new HashMap<>();

  private final Map<String, Split> splits = new TreeMap<>();
  private final List<SliceGroup> whole = new ArrayList<>();
  private final Set<String> keep = new HashSet<>();

  /** A slice in parts, and those of them that kept segments hold. */
  private record Split(Slice slice, int count, BitSet covered) {}

  private Planner(long targetSize, ToIntFunction<Slice> rowGroups) {
    this.targetSize = targetSize;
    this.rowGroups = rowGroups;
  }

  /**
   * Plans a snapshot.
   *
   * @param candidates the segments at hand that have the right recipe; where two overlap, the
   *     earlier wins
   * @param partitions present if Pinot's partitions are to be kept apart
   * @param rowGroups asked only about a large slice that is to be built
   */
  public static Plan plan(
      List<Slice> slices,
      Map<String, Provenance.Data> candidates,
      Optional<SlicePartitions> partitions,
      long targetSize,
      ToIntFunction<Slice> rowGroups) {
    Planner planner = new Planner(targetSize, rowGroups);
    for (Slice slice : slices) {
      if (planner.uncovered.put(Hashes.ofSlice(slice), slice) != null) {
        throw new IllegalStateException("The snapshot has this slice twice: " + slice.id());
      }
    }
    candidates.forEach(planner::consider);
    return planner.finish(partitions);
  }

  private void consider(String segment, Provenance.Data data) {
    if (data.part().count() > 1) {
      considerPart(segment, data.slices().get(0), data.part());
    } else if (data.slices().stream().allMatch(uncovered::containsKey)) {
      whole.add(SliceGroup.kept(segment, data.slices().stream().map(this::cover).toList()));
    }
  }

  private void considerPart(String segment, String hash, Part part) {
    if (uncovered.containsKey(hash)) {
      splits.put(hash, new Split(cover(hash), part.count(), new BitSet()));
    }
    Split split = splits.get(hash);
    if (split != null && split.count() == part.count() && !split.covered().get(part.index())) {
      split.covered().set(part.index());
      keep.add(segment);
    }
  }

  private Slice cover(String hash) {
    return requireNonNull(uncovered.remove(hash));
  }

  private Plan finish(Optional<SlicePartitions> partitions) {
    List<Slice> loose = new ArrayList<>();
    uncovered.forEach(
        (hash, slice) -> {
          int parts = parts(slice);
          if (parts > 1) {
            splits.put(hash, new Split(slice, parts, new BitSet()));
          } else {
            loose.add(slice);
          }
        });
    SlicePacker packer = new SlicePacker(targetSize);
    List<SliceGroup> groups =
        partitions
            .map(known -> new PartitionPacker(packer, known).arrange(whole, loose))
            .orElseGet(() -> packer.arrange(whole, loose));
    List<Build> builds = new ArrayList<>();
    for (SliceGroup group : groups) {
      group
          .segment()
          .ifPresentOrElse(keep::add, () -> builds.add(new Build(group.slices(), Part.WHOLE)));
    }
    for (Split split : splits.values()) {
      IntStream.range(0, split.count())
          .filter(index -> !split.covered().get(index))
          .forEach(i -> builds.add(new Build(List.of(split.slice()), new Part(i, split.count()))));
    }
    return new Plan(keep, builds);
  }

  private int parts(Slice slice) {
    int bySize = Math.toIntExact(Math.round((double) slice.bytes() / targetSize));
    if (!slice.splittable() || bySize <= 1) {
      return 1;
    }
    return targetSize >= USUAL_ROW_GROUP ? bySize : Math.min(bySize, rowGroups.applyAsInt(slice));
  }
}
