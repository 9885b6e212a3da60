package io.lakesync.server;

import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** Says which documents are masked. For most it takes one comparison. */
final class MaskCursor {
  private final PeekableIntIterator masked;
  private int nextMasked = -1;

  MaskCursor(ImmutableRoaringBitmap masked) {
    this.masked = masked.getIntIterator();
  }

  /**
   * @param doc no lower than the one before it, or else Pinot's negative sign for the end
   */
  boolean isMasked(int doc) {
    return doc >= nextMasked && firstMaskedFrom(doc) == doc;
  }

  private int firstMaskedFrom(int doc) {
    if (nextMasked < doc) {
      masked.advanceIfNeeded(doc);
      nextMasked = masked.hasNext() ? masked.next() : Integer.MAX_VALUE;
    }
    return nextMasked;
  }
}
