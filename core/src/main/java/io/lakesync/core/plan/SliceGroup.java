package io.lakesync.core.plan;

import io.lakesync.lake.api.Slice;
import java.util.List;
import java.util.Optional;

/**
 * Whole slices that share one segment, while the planner packs them.
 *
 * @param segment its name, if it exists already
 */
record SliceGroup(Optional<String> segment, List<Slice> slices) {
  static SliceGroup kept(String segment, List<Slice> slices) {
    return new SliceGroup(Optional.of(segment), slices);
  }

  static SliceGroup toBuild(List<Slice> slices) {
    return new SliceGroup(Optional.empty(), slices);
  }
}
