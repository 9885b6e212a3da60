package io.lakesync.server;

import java.util.OptionalInt;
import org.apache.pinot.core.common.BlockDocIdIterator;
import org.apache.pinot.core.operator.dociditerators.ScanBasedDocIdIterator;
import org.apache.pinot.segment.spi.Constants;
import org.roaringbitmap.BatchIterator;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * Skips the masked documents among a filter's matches. To Pinot it is a scan: one that can be read
 * only once, or be asked which of some candidates match.
 */
final class MaskedDocIdIterator implements ScanBasedDocIdIterator {
  private final BlockDocIdIterator matches;
  private final ImmutableRoaringBitmap masked;
  private final MaskCursor cursor;

  MaskedDocIdIterator(BlockDocIdIterator matches, ImmutableRoaringBitmap masked) {
    this.matches = matches;
    this.masked = masked;
    cursor = new MaskCursor(masked);
  }

  @Override
  public int next() {
    return firstLiveFrom(matches.next());
  }

  @Override
  public int advance(int target) {
    return firstLiveFrom(matches.advance(target));
  }

  private int firstLiveFrom(int first) {
    int match = first;
    while (cursor.isMasked(match)) {
      match = matches.next();
    }
    return match;
  }

  @Override
  public MutableRoaringBitmap applyAnd(
      BatchIterator candidates, OptionalInt first, OptionalInt last) {
    MutableRoaringBitmap found =
        matches instanceof ScanBasedDocIdIterator scan
            ? scan.applyAnd(candidates, first, last)
            : matchesAmong(candidates);
    return ImmutableRoaringBitmap.andNot(found, masked);
  }

  private MutableRoaringBitmap matchesAmong(BatchIterator candidates) {
    MutableRoaringBitmap found = new MutableRoaringBitmap();
    int[] batch = new int[OPTIMAL_ITERATOR_BATCH_SIZE];
    int match = -1;
    while (candidates.hasNext()) {
      int size = candidates.nextBatch(batch);
      for (int i = 0; i < size; i++) {
        if (match < batch[i]) {
          match = matches.advance(batch[i]);
        }
        if (match == Constants.EOF) {
          return found;
        }
        if (match == batch[i]) {
          found.add(match);
        }
      }
    }
    return found;
  }

  @Override
  public long getNumEntriesScanned() {
    return matches instanceof ScanBasedDocIdIterator scan ? scan.getNumEntriesScanned() : 0;
  }
}
