package io.lakesync.executor.segment;

import io.lakesync.core.Hashes;
import io.lakesync.core.mask.RowMap;
import io.lakesync.core.mask.SortOrderFile;
import io.lakesync.core.plan.provenance.LiveRowShares;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Vector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * Writes down what a later mask needs of a segment that is being built: its {@link RowMap}, and its
 * {@link SortOrderFile}. It does nothing unless the plan asks for row maps, in which case the
 * source must have a {@link RowNumberColumnLakeTable} under its filter.
 */
public final class RowMapAndSortOrderRecorder {
  private static final String FILE = "row-map";

  private final boolean wanted;
  private final List<RowMap.FileRows> files = new ArrayList<>();

  /** The numbers of a sorted segment's rows, counted as they were read. */
  public interface RowsInOrder {
    void forEach(IntConsumer sink) throws IOException;
  }

  RowMapAndSortOrderRecorder(boolean wanted) {
    this.wanted = wanted;
  }

  /** Where a build leaves the segment's row map, if it has one. */
  public static Path fileBeside(Path segment) {
    return segment.resolveSibling(FILE);
  }

  /** Whether the builder is to record where its sort moves each row. */
  boolean needsSortOrder() {
    return wanted;
  }

  /** These columns, and the row numbers that the recorder needs after them. */
  List<Field> columnsToRead(List<Field> columns) {
    return wanted
        ? Stream.concat(columns.stream(), Stream.of(RowNumberColumnLakeTable.ROW_NUMBER)).toList()
        : columns;
  }

  /** The sink for the next slice, which passes its batches on. */
  Consumer<Batch> nextSlice(
      Slice slice, Supplier<BitSet> deletedRows, SharedSegmentBuildSteps.BatchSink builder) {
    if (!wanted) {
      return builder::add;
    }
    BitSet deleted = slice.hasDeletes() ? deletedRows.get() : new BitSet();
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

  /**
   * Writes the file that takes a mask's rows to the segment's documents, if it can be masked.
   *
   * @param rowsInOrder null if the segment is not sorted
   */
  public void writeSortOrder(Path segment, @Nullable RowsInOrder rowsInOrder) throws IOException {
    RowMap rowMap = recorded().orElse(null);
    if (rowMap == null) {
      return;
    }
    if (rowsInOrder == null) {
      SortOrderFile.writeUnsorted(segment);
    } else {
      rowsInOrder.forEach(new SortOrderFile(segment, rowMap.rows())::add);
    }
  }

  /** Saves the row map, if there is one. Returns the planned provenance, with what that adds. */
  Map<String, String> save(SegmentSpec spec, Path folder) throws IOException {
    RowMap rowMap = recorded().orElse(null);
    if (rowMap != null
        && Provenance.fromMetadata(spec.provenance()).orElse(null)
            instanceof Provenance.Data data) {
      byte[] bytes = rowMap.toBytes();
      Files.write(folder.resolve(FILE), bytes);
      return data.withRowMap(Hashes.ofBytes(bytes)).withLiveRows(liveRows()).toMetadata();
    }
    return spec.provenance();
  }

  private LiveRowShares liveRows() {
    Map<String, Integer> sixteenths = new HashMap<>();
    for (RowMap.FileRows file : files) {
      sixteenths.put(
          file.file(),
          LiveRowShares.sixteenthsOf(
              file.kept().getCardinality(), file.deleted().getCardinality()));
    }
    return new LiveRowShares(sixteenths);
  }

  /** Complete once the rows are read. A head has none. */
  private Optional<RowMap> recorded() {
    return Optional.of(new RowMap(files))
        .filter(map -> !files.isEmpty() && map.rows() <= SortOrderFile.MAX_ROWS);
  }
}
