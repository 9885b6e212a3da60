package io.lakesync.lake.hudi.partitions;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import io.lakesync.lake.hudi.schema.SchemaEvolutionCasts;
import io.lakesync.lake.hudi.table.HudiTableProperties;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hudi.common.util.PartitionPathEncodeUtils;

/**
 * A table's partition columns, and how to get their values from a partition path.
 *
 * @param dropped whether the data files omit these columns
 * @param slashesInDates whether the path {@code 2024/01/31} stands for {@code 2024-01-31}
 * @param fromFolders the columns whose values come from the path, whatever the data files hold
 */
public record HudiPartitionColumns(
    List<String> names, boolean dropped, boolean slashesInDates, List<String> fromFolders) {
  /** Accepts a null {@code fromFolders}, which plans stored by an earlier release have. */
  public HudiPartitionColumns {
    fromFolders = Objects.requireNonNullElse(fromFolders, dropped ? names : List.of());
  }

  public static HudiPartitionColumns of(
      HudiTableProperties properties, HudiSchemaWithNameHistory schema) {
    List<String> names = properties.partitionColumns();
    boolean dropped = properties.config().shouldDropPartitionColumns();
    return new HudiPartitionColumns(
        names,
        dropped,
        properties.config().getSlashSeparatedDatePartitioning(),
        dropped ? names : new PartitionValueSourceChooser(properties, schema).columnsFromPath());
  }

  /**
   * The values, by column name, of those of the columns that are read from the partition path. An
   * empty value means null.
   */
  public Map<String, Optional<Object>> values(String partition, List<AvroColumn> columns) {
    Map<String, Optional<Object>> values = new HashMap<>();
    for (AvroColumn column : columns) {
      if (!isFromFolder(column.name())) {
        continue;
      }
      int level = names.indexOf(column.name());
      Optional<Object> value =
          textInSpark(partition, level).flatMap(text -> parse(text, column.type()));
      if (isDefault(partition, level)) {
        // The default partition holds both nulls and empty strings, and Spark reads both as null.
        values.put(column.name(), Optional.empty());
      } else if (value.isPresent() && (dropped || !partition.isEmpty())) {
        values.put(column.name(), value);
      } else if (dropped) {
        throw unreadable(partition, column);
      }
    }
    return values;
  }

  /**
   * Gives the field a read rule if its value comes from the path although the files also store it.
   */
  public Field withReadRule(Field field) {
    return !dropped && isFromFolder(field.name())
        ? new Field(
            field.name(), field.physicalId(), field.type(), field.bookkeeping(), "from folder")
        : field;
  }

  /**
   * A marker to include in the ids of a partition's slices. It is empty unless Spark's values
   * differ from the literal meaning of the path. The first release used the literal meaning, so the
   * marker makes those segments rebuild.
   */
  public String rebuildMarker(String partition) {
    boolean unusual =
        IntStream.range(0, names.size())
            .anyMatch(
                level ->
                    dropped
                        ? !textInSpark(partition, level)
                            .equals(text(partition, level).map(this::decoded))
                        : !isFromFolder(names.get(level)) && isDefault(partition, level));
    return unusual ? "@spark" : "";
  }

  boolean isDefault(String partition, int level) {
    return text(partition, level)
        .filter(PartitionPathEncodeUtils.DEFAULT_PARTITION_PATH::equals)
        .isPresent();
  }

  /** One column's part of the path, exactly as the writer formatted it. */
  Optional<String> text(String partition, int level) {
    String[] levels = levels(partition);
    if (levels.length != names.size()) {
      return Optional.empty();
    }
    String prefix = names.get(level) + "=";
    return Optional.of(
        levels[level].substring(levels[level].startsWith(prefix) ? prefix.length() : 0));
  }

  String decoded(String text) {
    return PartitionPathEncodeUtils.unescapePathName(withDashes(text));
  }

  static Optional<Object> parse(String text, Type type) {
    if (type.kind() == Type.Kind.BOOLEAN && !text.matches("(?i)true|false")) {
      return Optional.empty();
    }
    try {
      return Optional.of(SchemaEvolutionCasts.parse(text, type));
    } catch (IllegalArgumentException | DateTimeException e) {
      return Optional.empty();
    }
  }

  private boolean isFromFolder(String name) {
    return fromFolders.contains(name);
  }

  /**
   * One column's text as Spark reads it. If the path has one folder for each column, Spark
   * URL-decodes whatever follows an equals sign, even if the writer encoded nothing. It does not
   * decode a value that contains slashes.
   */
  private Optional<String> textInSpark(String partition, int level) {
    String[] folders = partition.split("/", -1);
    if (folders.length != names.size()) {
      return text(partition, level).map(this::withDashes);
    }
    return Optional.of(decoded(folders[level].substring(folders[level].indexOf('=') + 1)));
  }

  private String withDashes(String text) {
    return slashesInDates ? text.replace('/', '-') : text;
  }

  /**
   * Splits a path into one part for each column. A value may contain slashes if there is only one
   * column, or if the path is in Hive style.
   */
  private String[] levels(String partition) {
    if (names.size() == 1) {
      return new String[] {partition};
    }
    String anyName = names.stream().map(Pattern::quote).collect(Collectors.joining("|"));
    boolean hiveStyle = partition.startsWith(names.get(0) + "=");
    return partition.split(hiveStyle ? "/(?=(" + anyName + ")=)" : "/", -1);
  }

  private static ReadRefusedException unreadable(String partition, AvroColumn column) {
    return new ReadRefusedException(
        "the table drops partition columns from its files, and the folder \"%s\" does not give \"%s\" a value of type %s. Leave the column out of the Pinot schema."
            .formatted(partition, column.name(), column.type()));
  }
}
