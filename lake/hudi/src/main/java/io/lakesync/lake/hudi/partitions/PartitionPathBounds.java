package io.lakesync.lake.hudi.partitions;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.table.HudiTableProperties;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Derives the bounds of partition columns from a partition's path.
 *
 * <p>A row that was updated through a global index can hold a value that differs from its path.
 * Spark's filters prune such a row along with its partition, and so do these bounds.
 */
public final class PartitionPathBounds {
  /** The key generators that name a folder after the column's unformatted value. */
  private static final Pattern UNFORMATTED_KEY_GENERATORS =
      Pattern.compile(
          "org\\.apache\\.hudi\\.keygen\\.(Simple|Complex)(Avro)?KeyGenerator|(SIMPLE|COMPLEX)(_AVRO)?");

  /** The types that all writers format in the same way in a path. */
  private static final Set<Kind> TYPES_FORMATTED_ALIKE =
      EnumSet.of(Kind.INT, Kind.LONG, Kind.DATE, Kind.STRING);

  /** The folder in which older writers put nulls. */
  private static final String OLD_DEFAULT = "default";

  private final HudiPartitionColumns partitioning;
  private final List<AvroColumn> columns;
  private final boolean plain;
  private final boolean encoded;

  public PartitionPathBounds(
      HudiTableProperties properties, HudiPartitionColumns partitioning, List<AvroColumn> columns) {
    this.partitioning = partitioning;
    this.columns = columns;
    this.plain = UNFORMATTED_KEY_GENERATORS.matcher(properties.keyGenerator()).matches();
    this.encoded = Boolean.parseBoolean(properties.config().getUrlEncodePartitioning());
  }

  public List<Bounds> of(String partition) {
    Map<String, Optional<Object>> fromPath = partitioning.values(partition, columns);
    return columns.stream()
        .map(
            column ->
                fromPath.containsKey(column.name())
                    ? Bounds.exactly(fromPath.get(column.name()).orElse(null))
                    : valueInPath(partition, column).map(Bounds::exactly).orElse(Bounds.UNKNOWN))
        .toList();
  }

  /**
   * The column's value according to the path. Empty if different values could give the same path.
   */
  private Optional<Object> valueInPath(String partition, AvroColumn column) {
    int level = partitioning.names().indexOf(column.name());
    if (!plain
        || level < 0
        || !TYPES_FORMATTED_ALIKE.contains(column.type().kind())
        || partitioning.isDefault(partition, level)) {
      return Optional.empty();
    }
    return partitioning
        .text(partition, level)
        .filter(text -> !text.isEmpty() && !text.equals(OLD_DEFAULT))
        .filter(text -> encoded || !text.contains("%"))
        .filter(text -> !(partitioning.slashesInDates() && column.type().kind() == Kind.STRING))
        .flatMap(text -> HudiPartitionColumns.parse(partitioning.decoded(text), column.type()));
  }
}
