package io.lakesync.executor.segment;

import io.lakesync.core.Hashes;
import io.lakesync.core.mask.RowMap;
import io.lakesync.core.mask.SortOrderFile;
import io.lakesync.core.plan.provenance.LiveRowShares;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.executor.rows.NumberedBatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Writes down what a later mask needs of a segment that is being built: its {@link RowMap}, and its
 * {@link SortOrderFile}. It does nothing unless the plan asks for row maps.
 */
public final class RowMapAndSortOrderRecorder {
  private static final String FILE = "row-map";

  private final boolean wanted;
  private final Map<Integer, RoaringBitmap> keptBySlice = new HashMap<>();
  private List<PartitioningSliceReader.SliceSummary> slices = List.of();
  private long rowsAdded;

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

  /** Notes the segment's next rows. */
  void add(NumberedBatch rows) {
    long[] numbers = rows.rowNumbers();
    if (numbers.length == 0) {
      return;
    }
    RoaringBitmap kept = keptBySlice.computeIfAbsent(rows.slice(), slice -> new RoaringBitmap());
    rowsAdded += numbers.length;
    if (IntStream.range(1, numbers.length).allMatch(row -> numbers[row] == numbers[0] + row)) {
      kept.add(numbers[0], numbers[0] + numbers.length);
    } else {
      Arrays.stream(numbers).forEach(number -> kept.add(Math.toIntExact(number)));
    }
  }

  /** Ends the adding. */
  void finish(List<PartitioningSliceReader.SliceSummary> read) {
    slices = read;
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
  Map<String, String> save(Map<String, String> planned, Path folder) throws IOException {
    RowMap rowMap = recorded().orElse(null);
    if (rowMap != null
        && Provenance.fromMetadata(planned).orElse(null) instanceof Provenance.Data data) {
      byte[] bytes = rowMap.toBytes();
      Files.write(folder.resolve(FILE), bytes);
      return data.withRowMap(Hashes.ofBytes(bytes)).withLiveRows(liveRows()).toMetadata();
    }
    return planned;
  }

  private LiveRowShares liveRows() {
    Map<String, Integer> sixteenths = new HashMap<>();
    for (PartitioningSliceReader.SliceSummary slice : slices) {
      sixteenths.put(
          slice.file(),
          LiveRowShares.sixteenthsOf(slice.rowsKept(), slice.deleted().getCardinality()));
    }
    return new LiveRowShares(sixteenths);
  }

  /**
   * Complete once the rows are read. A head has none. Nor has a segment in which unnesting made
   * several rows of one, so it is rebuilt when its source changes.
   */
  private Optional<RowMap> recorded() {
    List<RowMap.FileRows> files = new ArrayList<>();
    for (PartitioningSliceReader.SliceSummary slice : slices) {
      RoaringBitmap kept = keptBySlice.getOrDefault(files.size(), new RoaringBitmap());
      files.add(new RowMap.FileRows(slice.file(), slice.deleted(), kept));
    }
    return Optional.of(new RowMap(files))
        .filter(map -> !files.isEmpty() && map.rows() == rowsAdded)
        .filter(map -> map.rows() <= SortOrderFile.MAX_ROWS);
  }
}
