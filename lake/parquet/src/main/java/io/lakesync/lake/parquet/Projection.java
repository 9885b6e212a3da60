package io.lakesync.lake.parquet;

import io.lakesync.lake.common.Refusal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.FileMetaData;

/** The wanted columns as one file holds them. A column that is wanted twice is read once. */
final class Projection {
  private final List<Wanted> columns;
  private final Map<Wanted, Shape> shapes = new LinkedHashMap<>();

  Projection(FileMetaData file, List<Wanted> columns) {
    this.columns = columns;
    Calendars calendars = Calendars.of(file.getKeyValueMetaData());
    Node root = Node.root(file.getSchema());
    Set<ColumnDescriptor> taken = new HashSet<>();
    for (Wanted column : new LinkedHashSet<>(columns)) {
      Shape shape = new Binding(column, calendars).in(root);
      if (!shape.leaves().stream().allMatch(leaf -> taken.add(leaf.column()))) {
        throw Refusal.ofColumn(
            column.field().name(),
            "matches the same stored column as another. Rewrite the file in the table's schema.");
      }
      shapes.put(column, shape);
    }
  }

  Map<Wanted, Shape> shapes() {
    return shapes;
  }

  /** For each wanted column, its position among the {@link #shapes}. */
  int[] positions() {
    List<Wanted> distinct = List.copyOf(shapes.keySet());
    return columns.stream().mapToInt(distinct::indexOf).toArray();
  }

  List<ColumnDescriptor> leaves() {
    return shapes.values().stream()
        .flatMap(shape -> shape.leaves().stream())
        .map(Shape.Leaf::column)
        .toList();
  }
}
