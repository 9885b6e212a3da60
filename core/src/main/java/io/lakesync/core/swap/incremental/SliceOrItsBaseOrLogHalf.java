package io.lakesync.core.swap.incremental;

import io.lakesync.lake.api.Slice;

/**
 * A slice as the source lists it, or one half of it. With masks, the two halves of a slice with log
 * records can be in different segments.
 */
record SliceOrItsBaseOrLogHalf(Slice listed, Slice.Rows rows) {
  static SliceOrItsBaseOrLogHalf whole(Slice listed) {
    return new SliceOrItsBaseOrLogHalf(listed, Slice.Rows.ALL);
  }

  /** The slice that stands for it in a plan. */
  Slice planned() {
    return rows == Slice.Rows.ALL ? listed : listed.withRows(rows);
  }
}
