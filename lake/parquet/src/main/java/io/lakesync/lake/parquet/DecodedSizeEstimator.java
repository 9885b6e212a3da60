package io.lakesync.lake.parquet;

import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.parquet.fetching.ByteRange;
import io.lakesync.lake.parquet.fetching.PrefetchPlanner;
import io.lakesync.lake.parquet.fetching.PrefetchedStream;
import io.lakesync.lake.parquet.fetching.RangeRequestFile;
import io.lakesync.lake.parquet.pages.ColumnChunkSelection;
import io.lakesync.lake.parquet.pages.ColumnPageReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Estimates how many bytes the columns of a file take once they are decoded. The footer tells that
 * for numbers and plain strings, and newer writers record it for all strings. Strings in a
 * dictionary or with shared prefixes may be any number of times larger than their pages. Unless the
 * footer shows them to be short, one page of each such column is sampled.
 */
final class DecodedSizeEstimator {
  /** Writers may cut a minimum or maximum to this length. */
  private static final int TRUNCATED_BOUND_BYTES = 64;

  private static final int SHORT_ENTRY_BYTES = 512;
  private static final int DICTIONARY_HEADER_BYTES = 256;
  private static final int SAMPLE_WINDOW_BYTES = 256 << 10;

  private final RangeRequestFile file;
  private final ParquetMetadata footer;
  private final long rows;
  private final Map<ColumnPath, List<ColumnChunkMetaData>> chunks;

  DecodedSizeEstimator(RangeRequestFile file, ParquetMetadata footer) {
    this.file = file;
    this.footer = footer;
    this.rows = footer.getBlocks().stream().mapToLong(BlockMetaData::getRowCount).sum();
    this.chunks =
        footer.getBlocks().stream()
            .flatMap(group -> group.getColumns().stream())
            .collect(Collectors.groupingBy(ColumnChunkMetaData::getPath));
  }

  SliceSize sizeOf(RequestedColumnLayouts requested) throws IOException {
    return sizeOf(
        requested.layouts().values().stream()
            .map(layout -> layout.leaves().stream().map(StoredColumnLayout.Leaf::column).toList())
            .toList());
  }

  SliceSize sizeOf(MessageType schema) throws IOException {
    return sizeOf(
        schema.getColumns().stream()
            .collect(Collectors.groupingBy(leaf -> leaf.getPath()[0]))
            .values());
  }

  private SliceSize sizeOf(Collection<List<ColumnDescriptor>> leavesOfColumns) throws IOException {
    long total = 0;
    long largest = 0;
    for (List<ColumnDescriptor> leaves : leavesOfColumns) {
      long bytes = leaves.isEmpty() ? rows * Long.BYTES : 0;
      for (ColumnDescriptor leaf : leaves) {
        bytes += bytesOf(leaf);
      }
      total += bytes;
      largest = Math.max(largest, bytes);
    }
    return new SliceSize(rows, total, largest);
  }

  private long bytesOf(ColumnDescriptor leaf) throws IOException {
    long bytes = 0;
    List<ColumnChunkMetaData> unknown = new ArrayList<>();
    for (ColumnChunkMetaData chunk :
        chunks.getOrDefault(ColumnPath.get(leaf.getPath()), List.of())) {
      OptionalLong told = bytesByFooter(chunk);
      bytes += told.orElse(0);
      if (told.isEmpty()) {
        unknown.add(chunk);
      }
    }
    if (unknown.isEmpty()) {
      return bytes;
    }
    ColumnChunkMetaData sample =
        Collections.max(
            unknown, Comparator.comparingLong(ColumnChunkMetaData::getTotalUncompressedSize));
    double length = sampledLength(leaf, sample);
    return bytes + unknown.stream().mapToLong(chunk -> bytesOfStrings(chunk, length)).sum();
  }

  private static OptionalLong bytesByFooter(ColumnChunkMetaData chunk) {
    PrimitiveType type = chunk.getPrimitiveType();
    long entries = chunk.getValueCount();
    if (type.getPrimitiveTypeName() != PrimitiveTypeName.BINARY) {
      boolean fixed = type.getPrimitiveTypeName() == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
      return OptionalLong.of(entries * Math.max(Long.BYTES, fixed ? type.getTypeLength() : 0));
    }
    long recorded =
        Optional.ofNullable(chunk.getSizeStatistics())
            .flatMap(SizeStatistics::getUnencodedByteArrayDataBytes)
            .orElse(0L);
    if (recorded > 0) {
      return OptionalLong.of(recorded + entries * Integer.BYTES);
    }
    if (valuesIn(chunk) == 0
        || !(usesDictionary(chunk) || chunk.getEncodings().contains(Encoding.DELTA_BYTE_ARRAY))) {
      return OptionalLong.of(bytesOfStrings(chunk, 0));
    }
    Statistics<?> bounds = chunk.getStatistics();
    if (bounds == null || !bounds.hasNonNullValue() || !hasShortDictionaryEntries(chunk)) {
      return OptionalLong.empty();
    }
    int min = bounds.getMinBytes().length;
    int max = bounds.getMaxBytes().length;
    return Math.max(min, max) < TRUNCATED_BOUND_BYTES
        ? OptionalLong.of(bytesOfStrings(chunk, (min + max) / 2.0))
        : OptionalLong.empty();
  }

  /**
   * Whether the dictionary is too small for its entries to be long. It is at most its stored size
   * plus all that compression saved, and ids that take n bits each need about 2^n entries.
   */
  private static boolean hasShortDictionaryEntries(ColumnChunkMetaData chunk) {
    long stored = chunk.getFirstDataPageOffset() - chunk.getStartingPos();
    long atMost = stored + Math.max(0, chunk.getTotalUncompressedSize() - chunk.getTotalSize());
    double bitsPerId = (double) (chunk.getTotalSize() - stored) * Byte.SIZE / chunk.getValueCount();
    return stored > 0 && atMost <= SHORT_ENTRY_BYTES * Math.pow(2, bitsPerId);
  }

  /** The average length of a value, by the dictionary's header or else by the first page. */
  private double sampledLength(ColumnDescriptor leaf, ColumnChunkMetaData chunk)
      throws IOException {
    if (usesDictionary(chunk)) {
      long start = chunk.getStartingPos();
      ByteRange range =
          new ByteRange(start, Math.min(file.length(), start + DICTIONARY_HEADER_BYTES));
      PageHeader header = Util.readPageHeader(PrefetchPlanner.fetch(file, List.of(range)).get(0));
      int entries =
          header.isSetDictionary_page_header()
              ? header.getDictionary_page_header().getNum_values()
              : 0;
      return entries == 0
          ? 0
          : (double) header.getUncompressed_page_size() / entries - Integer.BYTES;
    }
    ColumnChunkSelection whole =
        ColumnChunkSelection.whole(leaf, chunk, footer.getFileMetaData().getCreatedBy());
    PrefetchPlanner requests = new PrefetchPlanner(file, SAMPLE_WINDOW_BYTES);
    PrefetchedStream in = requests.addRowGroup(List.of(whole.ranges())).get(0);
    requests.finish();
    double perEntry = new ColumnPageReader(leaf, whole, in).averageLengthWithPrefixes().orElse(0);
    return perEntry * chunk.getValueCount() / valuesIn(chunk);
  }

  private static long bytesOfStrings(ColumnChunkMetaData chunk, double averageLength) {
    long expanded = (long) (valuesIn(chunk) * averageLength);
    return Math.max(
        chunk.getTotalUncompressedSize(), expanded + chunk.getValueCount() * Integer.BYTES);
  }

  private static long valuesIn(ColumnChunkMetaData chunk) {
    Statistics<?> statistics = chunk.getStatistics();
    return chunk.getValueCount() - (statistics == null ? 0 : Math.max(0, statistics.getNumNulls()));
  }

  private static boolean usesDictionary(ColumnChunkMetaData chunk) {
    return chunk.getEncodings().stream().anyMatch(Encoding::usesDictionary);
  }
}
