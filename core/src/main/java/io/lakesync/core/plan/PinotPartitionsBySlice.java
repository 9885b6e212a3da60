package io.lakesync.core.plan;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which of Pinot's partitions each slice's rows are in. Only the rows can tell, so this is learned
 * from the segments that hold them.
 */
public final class PinotPartitionsBySlice {
  /** Stands for the partition of a slice that was last in a segment with several. */
  static final int SEVERAL = -1;

  /** By the hashes of slices and of their files, since deleting rows adds no partition. */
  private final Map<String, Integer> byHash = new HashMap<>();

  /** Learns from a segment that has these partitions, whether or not the plan will keep it. */
  public void learn(Provenance.Data segment, Set<Integer> partitions) {
    if (segment.part().equals(Part.WHOLE)) {
      int partition = partitions.size() == 1 ? partitions.iterator().next() : SEVERAL;
      // Where two segments have the slice, the one with a single partition says more.
      Stream.concat(segment.slices().stream(), segment.files().stream())
          .forEach(hash -> byHash.merge(hash, partition, Math::max));
    }
  }

  boolean knows(Slice slice) {
    return find(slice).isPresent();
  }

  /** The one partition that all these slices are in, or {@link #SEVERAL}. */
  int of(List<Slice> slices) {
    List<Integer> partitions =
        slices.stream().map(slice -> find(slice).orElse(SEVERAL)).distinct().toList();
    return partitions.size() == 1 ? partitions.get(0) : SEVERAL;
  }

  private Optional<Integer> find(Slice slice) {
    return Optional.ofNullable(byHash.get(Hashes.ofSlice(slice)))
        .or(() -> Optional.ofNullable(byHash.get(Hashes.ofFile(slice))));
  }
}
