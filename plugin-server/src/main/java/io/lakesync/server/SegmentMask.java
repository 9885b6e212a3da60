package io.lakesync.server;

import java.util.Optional;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentImpl;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.index.mutable.ThreadSafeMutableRoaringBitmap;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** A loaded segment's mask. It is kept where an upsert table keeps the segment's valid doc ids. */
final class SegmentMask extends ThreadSafeMutableRoaringBitmap {
  private final LiveDocIds liveDocIds;
  private final String table;

  private SegmentMask(LiveDocIds liveDocIds, String table) {
    super(liveDocIds);
    this.table = table;
    this.liveDocIds = liveDocIds;
  }

  /** A segment without rows has a class of its own in Pinot, and nothing to mask. */
  static void attach(IndexSegment segment, String table, RoaringBitmap maskedDocIds) {
    int docs = segment.getSegmentMetadata().getTotalDocs();
    if (docs > 0) {
      ((ImmutableSegmentImpl) segment)
          .enableUpsert(
              null,
              new SegmentMask(new LiveDocIds(docs, maskedDocIds.toMutableRoaringBitmap()), table),
              null);
    }
  }

  static Optional<SegmentMask> of(IndexSegment segment) {
    return segment.getValidDocIds() instanceof SegmentMask mask
        ? Optional.of(mask)
        : Optional.empty();
  }

  /**
   * Pinot drops segments from a query with a LIMIT once others have enough rows, and it counts
   * masked rows too. It refrains if the query's first segment has valid doc ids. Any segment may
   * come first, so this gives one without a mask all of its rows as valid.
   */
  static void preventPruningByRowCount(IndexSegment segment) {
    if (segment instanceof ImmutableSegmentImpl rows && rows.getValidDocIds() == null) {
      MutableRoaringBitmap all = new MutableRoaringBitmap();
      all.add(0L, rows.getSegmentMetadata().getTotalDocs());
      rows.enableUpsert(null, new ThreadSafeMutableRoaringBitmap(all), null);
    }
  }

  /** The segment's table, named with its type. */
  String table() {
    return table;
  }

  /** All queries share the one bitmap, and none changes it. */
  LiveDocIds liveDocIds() {
    return liveDocIds;
  }
}
