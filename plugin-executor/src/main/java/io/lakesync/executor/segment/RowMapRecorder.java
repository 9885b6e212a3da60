package io.lakesync.executor.segment;

import io.lakesync.core.Hashes;
import io.lakesync.core.mask.RowMap;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/** Writes down a segment's {@link RowMap} while its slices are read. */
final class RowMapRecorder {
  private final List<RowMap.FileRows> files = new ArrayList<>();

  /** These columns, and the row numbers that the recorder needs after them. */
  static List<Field> withRowNumbers(List<Field> columns) {
    return Stream.concat(columns.stream(), Stream.of(RowNumberingTable.ROW_NUMBER)).toList();
  }

  /** The sink for the next slice, which passes its batches on. */
  Consumer<Batch> nextSlice(Slice slice, BitSet deleted, SegmentBuildContext.BatchSink builder) {
    RoaringBitmap kept = new RoaringBitmap();
    files.add(new RowMap.FileRows(Hashes.ofFile(slice), BitSetUtil.bitmapOf(deleted), kept));
    return batch -> {
      BitSet dropped = builder.add(batch);
      int last = batch.rows() - 1;
      long[] numbers = ((Vector.Longs) batch.columns().get(batch.columns().size() - 1)).values();
      if (last >= 0 && dropped.isEmpty() && numbers[last] - numbers[0] == last) {
        kept.add(numbers[0], numbers[last] + 1);
      } else {
        for (int row = dropped.nextClearBit(0); row <= last; row = dropped.nextClearBit(row + 1)) {
          kept.add(Math.toIntExact(numbers[row]));
        }
      }
    };
  }

  RowMap finish() {
    return new RowMap(files);
  }
}
