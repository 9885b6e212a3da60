package io.lakesync.server;

import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * The documents of a masked segment that queries may see. Pinot passes the bitmap on to its filter
 * operators, where {@link MaskingFilterOperators} knows it by its class.
 */
@SuppressWarnings("serial")
final class LiveDocIds extends MutableRoaringBitmap {
  private final int docs;
  private final MutableRoaringBitmap masked;

  LiveDocIds(int docs, MutableRoaringBitmap masked) {
    this.docs = docs;
    this.masked = masked;
    add(0L, docs);
    andNot(masked);
  }

  /** A query without a filter reads this. Counting is faster than decoding the bitmap. */
  @Override
  public PeekableIntIterator getIntIterator() {
    return new Counter(docs, masked, 0);
  }

  /** A copy may be changed, so it is a plain bitmap. */
  @Override
  public MutableRoaringBitmap clone() {
    MutableRoaringBitmap copy = new MutableRoaringBitmap();
    copy.or(this);
    return copy;
  }

  /** The other documents. */
  ImmutableRoaringBitmap masked() {
    return masked;
  }

  private static final class Counter implements PeekableIntIterator {
    private final int docs;
    private final ImmutableRoaringBitmap masked;
    private final MaskCursor cursor;
    private int next;

    Counter(int docs, ImmutableRoaringBitmap masked, int first) {
      this.docs = docs;
      this.masked = masked;
      cursor = new MaskCursor(masked);
      moveTo(first);
    }

    private void moveTo(int doc) {
      next = doc;
      while (cursor.isMasked(next)) {
        next++;
      }
    }

    @Override
    public boolean hasNext() {
      return next < docs;
    }

    @Override
    public int next() {
      int doc = next;
      moveTo(doc + 1);
      return doc;
    }

    @Override
    public int peekNext() {
      return next;
    }

    @Override
    public void advanceIfNeeded(int doc) {
      moveTo(Math.max(next, doc));
    }

    @Override
    public PeekableIntIterator clone() {
      return new Counter(docs, masked, next);
    }
  }
}
