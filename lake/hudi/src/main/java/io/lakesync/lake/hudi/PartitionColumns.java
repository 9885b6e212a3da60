package io.lakesync.lake.hudi;

import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.Refusal;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hudi.common.util.PartitionPathEncodeUtils;

/**
 * The partition columns, and what the folders' names say of their values.
 *
 * @param dropped whether the files leave them out
 * @param slashesInDates whether a folder {@code 2024/01/31} stands for {@code 2024-01-31}
 */
record PartitionColumns(List<String> names, boolean dropped, boolean slashesInDates) {
  static PartitionColumns of(TableProperties properties) {
    return new PartitionColumns(
        properties.partitionColumns(),
        properties.config().shouldDropPartitionColumns(),
        properties.config().getSlashSeparatedDatePartitioning());
  }

  /** The values that a partition gives to any of these columns, whatever its files hold. */
  Map<String, Optional<Object>> values(String partition, List<Column> columns) {
    Map<String, Optional<Object>> values = new HashMap<>();
    for (Column column : columns) {
      int level = names.indexOf(column.name());
      Optional<String> text = level < 0 ? Optional.empty() : text(partition, level);
      if (text.filter(PartitionPathEncodeUtils.DEFAULT_PARTITION_PATH::equals).isPresent()) {
        // Empty strings share this folder with nulls, and Spark reads both as null.
        values.put(column.name(), Optional.empty());
      } else if (dropped && level >= 0) {
        values.put(
            column.name(),
            Optional.of(
                text.flatMap(t -> parse(t, column.type()))
                    .orElseThrow(() -> unreadable(partition, column))));
      }
    }
    return values;
  }

  Optional<String> text(String partition, int level) {
    String[] levels = levels(partition);
    if (levels.length != names.size()) {
      return Optional.empty();
    }
    String prefix = names.get(level) + "=";
    return Optional.of(
        levels[level].substring(levels[level].startsWith(prefix) ? prefix.length() : 0));
  }

  Optional<Object> parse(String text, Type type) {
    String plain = slashesInDates ? text.replace('/', '-') : text;
    try {
      return Optional.of(Casts.parse(PartitionPathEncodeUtils.unescapePathName(plain), type));
    } catch (IllegalArgumentException | DateTimeException e) {
      return Optional.empty();
    }
  }

  /** A value may hold slashes, if it is the only one or the folders are named for their columns. */
  private String[] levels(String partition) {
    if (names.size() == 1) {
      return new String[] {partition};
    }
    String anyName = names.stream().map(Pattern::quote).collect(Collectors.joining("|"));
    boolean hiveStyle = partition.startsWith(names.get(0) + "=");
    return partition.split(hiveStyle ? "/(?=(" + anyName + ")=)" : "/", -1);
  }

  private static Refusal unreadable(String partition, Column column) {
    return new Refusal(
        "the table drops partition columns from its files, and the folder \"%s\" does not give \"%s\" a value of type %s. Leave the column out of the Pinot schema."
            .formatted(partition, column.name(), column.type()));
  }
}
