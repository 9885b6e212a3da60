package io.lakesync.core.plan;

import io.lakesync.lake.api.Slice;
import java.util.List;

/**
 * Whole slices that share one segment, or one for each partition, while the planner packs them.
 *
 * @param segments their names; none if they are yet to be built
 */
record SliceGroup(List<String> segments, List<Slice> slices) {
  static SliceGroup toBuild(List<Slice> slices) {
    return new SliceGroup(List.of(), slices);
  }
}
