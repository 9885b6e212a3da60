package io.lakesync.lake.parquet;

import io.lakesync.lake.common.ReadRefusedException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.FileMetaData;

/**
 * Maps the requested columns to the columns of one file. A column that is requested twice is read
 * once.
 */
final class RequestedColumnLayouts {
  private final List<RequestedColumn> columns;
  private final Map<RequestedColumn, StoredColumnLayout> layouts = new LinkedHashMap<>();

  RequestedColumnLayouts(FileMetaData file, List<RequestedColumn> columns) {
    this.columns = columns;
    LegacyCalendarRebaser rebaser = LegacyCalendarRebaser.of(file.getKeyValueMetaData());
    ParquetSchemaNode root = ParquetSchemaNode.root(file.getSchema());
    Set<ColumnDescriptor> taken = new HashSet<>();
    for (RequestedColumn column : new LinkedHashSet<>(columns)) {
      StoredColumnLayout layout = new ColumnLayoutResolver(column, rebaser).resolveIn(root);
      if (!layout.leaves().stream().allMatch(leaf -> taken.add(leaf.column()))) {
        throw ReadRefusedException.ofColumn(
            column.field().name(),
            "matches the same stored column as another. Rewrite the file in the table's schema.");
      }
      layouts.put(column, layout);
    }
  }

  Map<RequestedColumn, StoredColumnLayout> layouts() {
    return layouts;
  }

  /** For each requested column, its position among the {@link #layouts}. */
  int[] positions() {
    List<RequestedColumn> distinct = List.copyOf(layouts.keySet());
    return columns.stream().mapToInt(distinct::indexOf).toArray();
  }

  List<ColumnDescriptor> leaves() {
    return layouts.values().stream()
        .flatMap(layout -> layout.leaves().stream())
        .map(StoredColumnLayout.Leaf::column)
        .toList();
  }
}
