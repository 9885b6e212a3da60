package io.lakesync.server;

import java.util.List;
import org.apache.pinot.core.common.BlockDocIdIterator;
import org.apache.pinot.core.common.BlockDocIdSet;
import org.apache.pinot.core.operator.dociditerators.BitmapBasedDocIdIterator;
import org.apache.pinot.core.operator.dociditerators.RangelessBitmapDocIdIterator;
import org.apache.pinot.core.operator.filter.BaseFilterOperator;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * Runs a query's filter as on a segment without a mask, and drops the masked rows that it finds.
 */
final class MaskedFilterOperator extends BaseFilterOperator {
  private final BaseFilterOperator filter;
  private final ImmutableRoaringBitmap masked;
  private final BaseFilterOperator counter;

  /**
   * @param counter Pinot's own operator for the same rows, which can count them from bitmaps
   */
  MaskedFilterOperator(
      BaseFilterOperator filter,
      ImmutableRoaringBitmap masked,
      BaseFilterOperator counter,
      int docs) {
    super(docs, /* nullHandlingEnabled= */ false);
    this.filter = filter;
    this.masked = masked;
    this.counter = counter;
  }

  @Override
  protected BlockDocIdSet getTrues() {
    BlockDocIdSet matches = filter.nextBlock().getBlockDocIdSet();
    return new BlockDocIdSet() {
      @Override
      public BlockDocIdIterator iterator() {
        return withoutMasked(matches.iterator());
      }

      @Override
      public long getNumEntriesScannedInFilter() {
        return matches.getNumEntriesScannedInFilter();
      }
    };
  }

  private BlockDocIdIterator withoutMasked(BlockDocIdIterator matches) {
    if (matches instanceof BitmapBasedDocIdIterator bitmap) {
      return new RangelessBitmapDocIdIterator(
          ImmutableRoaringBitmap.andNot(bitmap.getDocIds(), masked));
    }
    return new MaskedDocIdIterator(matches, masked);
  }

  @Override
  public boolean canOptimizeCount() {
    return counter.canOptimizeCount();
  }

  @Override
  public int getNumMatchingDocs() {
    return counter.getNumMatchingDocs();
  }

  @Override
  public List<BaseFilterOperator> getChildOperators() {
    return List.of(filter);
  }

  @Override
  public String toExplainString() {
    return "FILTER_LAKESYNC_MASK";
  }
}
