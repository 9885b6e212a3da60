package io.lakesync.server;

import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * The documents of a masked segment that queries may see. Pinot passes the bitmap on to its filter
 * operators, where {@link MaskingFilterOperators} knows it by its class.
 */
@SuppressWarnings("serial")
final class LiveDocIds extends MutableRoaringBitmap {
  private final MutableRoaringBitmap masked;

  LiveDocIds(int docs, MutableRoaringBitmap masked) {
    this.masked = masked;
    add(0L, docs);
    andNot(masked);
  }

  /** The other documents. */
  ImmutableRoaringBitmap masked() {
    return masked;
  }
}
