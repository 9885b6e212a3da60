package io.lakesync.lake.delta;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.Refusal;
import io.lakesync.lake.common.UnsupportedTypes;
import io.lakesync.lake.parquet.Wanted;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a snapshot keeps its columns' values: in the files or in the log. Its JSON is the
 * snapshot's read state.
 *
 * @param partitionColumns their physical names, in the table's order
 */
record Layout(Mapping mapping, List<String> partitionColumns) {
  static Layout of(Mapping mapping, List<Field> columns, List<String> partitionNames) {
    return new Layout(
        mapping,
        partitionNames.stream().map(name -> mapping.physicalName(named(columns, name))).toList());
  }

  private static Field named(List<Field> columns, String name) {
    return columns.stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "its schema lacks the partition column \""
                        + name
                        + "\". Repair the table's metadata."));
  }

  String partitionOf(DataFile file) {
    return partitionColumns.stream()
        .map(column -> Objects.toString(file.partitionValue(column), ""))
        .collect(Collectors.joining("/"));
  }

  boolean isPartition(Field column) {
    return partitionColumns.contains(mapping.physicalName(column));
  }

  boolean mayHaveStatistics(Field column) {
    return !column.type().nested()
        && column.type().kind() != Type.Kind.UNSUPPORTED
        && !isPartition(column);
  }

  /** A partition column's come from the file's value, and any other's from its statistics. */
  List<Bounds> bounds(List<Field> columns, DataFile file, Map<Field, Bounds> recorded) {
    return columns.stream()
        .map(
            column ->
                isPartition(column)
                    ? Bounds.exactly(partitionValue(column, file))
                    : recorded.getOrDefault(column, Bounds.UNKNOWN))
        .toList();
  }

  Wanted wanted(Field column, DataFile file) {
    UnsupportedTypes.check(column);
    return isPartition(column)
        ? new Wanted.Constant(column, partitionValue(column, file))
        : mapping.stored(column);
  }

  private @Nullable Object partitionValue(Field column, DataFile file) {
    return PartitionValues.parse(column, file.partitionValue(mapping.physicalName(column)));
  }
}
