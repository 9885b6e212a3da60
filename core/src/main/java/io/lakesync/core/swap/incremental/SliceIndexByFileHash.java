package io.lakesync.core.swap.incremental;

import io.lakesync.core.Hashes;
import io.lakesync.lake.api.Slice;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds slices by the hashes of file ids that provenance has, and tracks which have been taken. A
 * slice with log records is found whole or by its halves.
 */
final class SliceIndexByFileHash {
  private static final int ABSENT = -1;

  /** A slice that has halves is followed by them. */
  private final List<SliceOrItsBaseOrLogHalf> slices = new ArrayList<>();

  private final Object2IntMap<String> positions = new Object2IntOpenHashMap<>();
  private final BitSet left = new BitSet();
  private boolean ambiguous;

  SliceIndexByFileHash(List<SliceOrItsBaseOrLogHalf> all) {
    positions.defaultReturnValue(ABSENT);
    for (SliceOrItsBaseOrLogHalf slice : all) {
      add(slice);
      if (slice.planned().hasHalves()) {
        left.clear(slices.size() - 1);
        add(new SliceOrItsBaseOrLogHalf(slice.listed(), Slice.Rows.STORED));
        add(new SliceOrItsBaseOrLogHalf(slice.listed(), Slice.Rows.LOGGED));
      }
    }
  }

  /** Empty if one is unknown or taken already, or if any two slices have the same file. */
  Optional<List<SliceOrItsBaseOrLogHalf>> take(List<String> fileHashes) {
    List<SliceOrItsBaseOrLogHalf> taken = new ArrayList<>();
    for (String hash : fileHashes) {
      int position = positions.getInt(hash);
      if (ambiguous || position == ABSENT) {
        return Optional.empty();
      }
      SliceOrItsBaseOrLogHalf slice = slices.get(position);
      int first = slice.planned().hasHalves() ? position + 1 : position;
      int last = slice.planned().hasHalves() ? position + 2 : position;
      if (!left.get(first) || !left.get(last)) {
        return Optional.empty();
      }
      left.clear(first, last + 1);
      taken.add(slice);
    }
    return Optional.of(taken);
  }

  /** Those that have not been taken. */
  List<SliceOrItsBaseOrLogHalf> rest() {
    return left.stream().mapToObj(slices::get).toList();
  }

  /** Provenance of format 1 has no file ids, and gives the slice's own id in the file's place. */
  static Stream<String> hashesOf(Slice slice) {
    return slice.hasDeletes()
        ? Stream.of(Hashes.ofFile(slice), Hashes.ofSlice(slice))
        : Stream.of(Hashes.ofFile(slice));
  }

  private void add(SliceOrItsBaseOrLogHalf slice) {
    hashesOf(slice.planned())
        .forEach(hash -> ambiguous |= positions.put(hash, slices.size()) != ABSENT);
    left.set(slices.size());
    slices.add(slice);
  }
}
