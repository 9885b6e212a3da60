package io.lakesync.lake.hudi.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.hudi.files.BaseFileOpener;
import io.lakesync.lake.hudi.files.HudiLogBlock;
import io.lakesync.lake.hudi.files.WriterSchemaRowReader;
import io.lakesync.lake.hudi.merging.RecordKeyExtractor;
import io.lakesync.lake.parquet.RowRange;
import io.lakesync.lake.parquet.SkippedRows;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.parquet.column.values.bloomfilter.XxHash;

/**
 * Finds the rows of a base file that log records may change. It may find a few more, which the
 * merge then passes on unchanged. Appending a log block only ever adds to them, so a row that has
 * been masked never has to return.
 *
 * @param keyColumns reads only the columns that {@code keys} needs
 */
record TouchedRowFinder(
    BaseFileOpener base,
    List<HudiLogBlock> blocks,
    SnapshotSchemaRowReader keyColumns,
    RecordKeyExtractor keys) {
  private static final XxHash HASH = new XxHash();

  /** The touched rows of a part, numbered from its first row. */
  BitSet find(Part part) throws IOException {
    BitSet touched = new BitSet();
    List<HudiLogBlock> withPositions = blocks.stream().filter(base::hasPositionsFrom).toList();
    // Positions count even once a block without them has made the merge go by key.
    if (!withPositions.isEmpty()) {
      RowRange range = base.rowsOf(part);
      for (HudiLogBlock block : withPositions) {
        block.positions().forEachRemaining(position -> range.addTo(touched, position));
      }
    }
    if (withPositions.size() < blocks.size()) {
      addRowsWithLoggedKeys(part, touched);
    }
    return touched;
  }

  private void addRowsWithLoggedKeys(Part part, BitSet touched) throws IOException {
    long[] logged = sortedHashesOfLoggedKeys();
    AtomicInteger next = new AtomicInteger();
    try (WriterSchemaRowReader rows = base.open(part, SkippedRows.NONE)) {
      keyColumns.readRows(
          rows,
          base.instant(),
          false,
          row -> {
            int index = next.getAndIncrement();
            if (Arrays.binarySearch(logged, hash(keys.of(row))) >= 0) {
              touched.set(index);
            }
          });
    }
  }

  /** Hashes take eight bytes for each log record, however long the keys are. */
  private long[] sortedHashesOfLoggedKeys() throws IOException {
    LongStream.Builder hashes = LongStream.builder();
    for (HudiLogBlock block : blocks) {
      if (block.deletes()) {
        block.readDeletes((key, order) -> hashes.add(hash(key)));
      } else {
        try (WriterSchemaRowReader rows = block.open()) {
          keyColumns.readRows(
              rows, block.instant(), block.partial(), row -> hashes.add(hash(keys.of(row))));
        }
      }
    }
    return hashes.build().sorted().toArray();
  }

  private static long hash(String key) {
    return HASH.hashBytes(key.getBytes(UTF_8));
  }
}
