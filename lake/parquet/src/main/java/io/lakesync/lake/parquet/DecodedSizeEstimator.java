package io.lakesync.lake.parquet;

import io.lakesync.lake.api.SliceSize;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.schema.MessageType;

/** Estimates how many bytes the columns of a file take once they are decoded. */
final class DecodedSizeEstimator {
  private final long rows;
  private final Map<ColumnPath, List<ColumnChunkMetaData>> chunks;

  DecodedSizeEstimator(List<BlockMetaData> rowGroups) {
    this.rows = rowGroups.stream().mapToLong(BlockMetaData::getRowCount).sum();
    this.chunks =
        rowGroups.stream()
            .flatMap(group -> group.getColumns().stream())
            .collect(Collectors.groupingBy(ColumnChunkMetaData::getPath));
  }

  SliceSize sizeOf(RequestedColumnLayouts requested) {
    return sizeOf(
        requested.layouts().values().stream()
            .map(layout -> layout.leaves().stream().map(StoredColumnLayout.Leaf::column).toList())
            .toList());
  }

  SliceSize sizeOf(MessageType schema) {
    return sizeOf(
        schema.getColumns().stream()
            .collect(Collectors.groupingBy(leaf -> leaf.getPath()[0]))
            .values());
  }

  private SliceSize sizeOf(Collection<List<ColumnDescriptor>> leavesOfColumns) {
    long total = 0;
    long largest = 0;
    for (List<ColumnDescriptor> leaves : leavesOfColumns) {
      long bytes = leaves.isEmpty() ? rows * Long.BYTES : 0;
      for (ColumnDescriptor leaf : leaves) {
        for (ColumnChunkMetaData chunk : chunks.getOrDefault(ColumnPath.get(leaf.getPath()), List.of())) {
          bytes += Math.max(chunk.getTotalUncompressedSize(), chunk.getValueCount() * Long.BYTES);
        }
      }
      total += bytes;
      largest = Math.max(largest, bytes);
    }
    return new SliceSize(rows, total, largest);
  }
}
