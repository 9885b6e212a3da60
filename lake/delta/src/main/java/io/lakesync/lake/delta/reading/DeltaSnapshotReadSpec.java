package io.lakesync.lake.delta.reading;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.common.UnsupportedTypeRules;
import io.lakesync.lake.delta.log.DeltaDataFile;
import io.lakesync.lake.delta.schema.ColumnDefaultParser;
import io.lakesync.lake.delta.schema.ColumnMappingMode;
import io.lakesync.lake.delta.schema.DeltaSchemaParser;
import io.lakesync.lake.delta.schema.PartitionValueParser;
import io.lakesync.lake.parquet.ParquetFile;
import io.lakesync.lake.parquet.RequestedColumn;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says where the values of a snapshot's columns come from: the data files, the log's partition
 * values or the schema's defaults. Its JSON is {@link io.lakesync.lake.api.Snapshot#readState}.
 * Columns are identified by their physical names.
 *
 * @param partitionColumns in the table's order
 * @param defaults for each column with a default, the SQL of its value in files that lack it
 * @param charLengths for each column that is or contains a CHAR, the CHAR length of each string in
 *     its type, from left to right, with 0 for a plain string
 */
public record DeltaSnapshotReadSpec(
    ColumnMappingMode mapping,
    List<String> partitionColumns,
    Map<String, String> defaults,
    Map<String, List<Integer>> charLengths) {
  /** Accepts null defaults and lengths, which plans stored by an earlier release have. */
  public DeltaSnapshotReadSpec {
    defaults = Objects.requireNonNullElse(defaults, Map.of());
    charLengths = Objects.requireNonNullElse(charLengths, Map.of());
  }

  public static DeltaSnapshotReadSpec of(
      ColumnMappingMode mapping, DeltaSchemaParser schema, List<String> partitionNames) {
    return new DeltaSnapshotReadSpec(
        mapping,
        partitionNames.stream()
            .map(name -> mapping.physicalName(named(schema.columns(), name)))
            .toList(),
        schema.defaults(),
        schema.charLengths());
  }

  private static Field named(List<Field> columns, String name) {
    return columns.stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new ReadRefusedException(
                    "its schema lacks the partition column \""
                        + name
                        + "\". Repair the table's metadata."));
  }

  public String partitionOf(DeltaDataFile file) {
    return partitionColumns.stream()
        .map(column -> Objects.toString(file.partitionValue(column), ""))
        .collect(Collectors.joining("/"));
  }

  boolean isPartition(Field column) {
    return partitionColumns.contains(mapping.physicalName(column));
  }

  /** The partition columns in which an empty partition value is a real value rather than null. */
  public List<String> textPartitions(List<Field> columns) {
    return columns.stream()
        .filter(column -> isPartition(column) && PartitionValueParser.canBeEmpty(column))
        .map(mapping::physicalName)
        .toList();
  }

  List<Integer> charLengthsOf(Field column) {
    return charLengths.getOrDefault(mapping.physicalName(column), List.of());
  }

  public boolean mayHaveStatistics(Field column) {
    return switch (column.type().kind()) {
      case STRUCT, LIST, MAP, VARIANT, VOID, GEOSPATIAL, UNSUPPORTED -> false;
      case TIME, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> false;
      default -> !isPartition(column);
    };
  }

  /**
   * The bounds of the columns in one file: a partition column's are its partition value, and any
   * other column's come from the file's statistics.
   */
  public List<Bounds> bounds(List<Field> columns, DeltaDataFile file, Map<Field, Bounds> recorded) {
    return columns.stream()
        .map(
            column ->
                isPartition(column)
                    ? Bounds.exactly(partitionValue(column, file))
                    : recorded.getOrDefault(column, Bounds.UNKNOWN))
        .toList();
  }

  public RequestedColumn requestedColumn(Field column, DeltaDataFile file, ParquetFile parquet) {
    UnsupportedTypeRules.requireSupported(column);
    if (isPartition(column)) {
      return new RequestedColumn.Constant(column, partitionValue(column, file));
    }
    RequestedColumn stored = mapping.requestedColumn(column);
    String sql = defaults.get(mapping.physicalName(column));
    return sql == null || parquet.stores(stored)
        ? stored
        : new RequestedColumn.Constant(column, ColumnDefaultParser.parse(column, sql));
  }

  private @Nullable Object partitionValue(Field column, DeltaDataFile file) {
    return PartitionValueParser.parse(column, file.partitionValue(mapping.physicalName(column)));
  }
}
