package io.lakesync.lake.delta.log;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.types.StructType;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.delta.kernel.KernelSchemaAndValueConverter;
import io.lakesync.lake.delta.schema.ColumnMappingMode;
import io.lakesync.lake.delta.schema.PartitionValueParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Parses the statistics of an add action into bounds for some columns. They come either as JSON in
 * {@code stats}, or as a struct in a checkpoint's {@code stats_parsed}.
 */
public final class FileStatisticsParser {
  private static final ObjectReader JSON =
      new JsonMapper().reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static final Type COUNT = Type.of(Kind.LONG);

  private final List<Field> columns;
  private final List<Field> stored;
  private final Type parsed;

  /** The columns must be scalars that are stored in the data files. */
  public FileStatisticsParser(List<Field> columns, ColumnMappingMode mapping) {
    this.columns = columns;
    this.stored = columns.stream().map(c -> Field.of(mapping.physicalName(c), c.type())).toList();
    this.parsed =
        Type.struct(
            List.of(
                Field.of("numRecords", COUNT),
                Field.of("minValues", Type.struct(stored)),
                Field.of("maxValues", Type.struct(stored)),
                Field.of(
                    "nullCount",
                    Type.struct(stored.stream().map(c -> Field.of(c.name(), COUNT)).toList()))));
  }

  /** The schema of the part of {@code stats_parsed} that these columns need. */
  StructType parsedSchema() {
    return KernelSchemaAndValueConverter.physicalSchema(parsed.children(), ColumnMappingMode.NONE);
  }

  /**
   * Statistics are optional, so a column whose statistics are missing or damaged gets no bounds.
   */
  Map<Field, Bounds> ofJson(ColumnVector vector, int row) {
    JsonNode stats;
    try {
      stats = JSON.readTree(vector.getString(row));
    } catch (JsonProcessingException damaged) {
      return Map.of();
    }
    return bounds(
        i -> {
          Field column = stored.get(i);
          return new ColumnStatisticsToBounds(
              count(stats.path("numRecords")),
              value(stats.path("minValues").path(column.name()), column),
              value(stats.path("maxValues").path(column.name()), column),
              count(stats.path("nullCount").path(column.name())));
        });
  }

  Map<Field, Bounds> ofStruct(ColumnVector vector, int row) {
    List<?> stats =
        (List<?>) requireNonNull(KernelSchemaAndValueConverter.value(vector, row, parsed));
    return bounds(
        i ->
            new ColumnStatisticsToBounds(
                (Long) stats.get(0),
                member(stats.get(1), i),
                member(stats.get(2), i),
                (Long) member(stats.get(3), i)));
  }

  private Map<Field, Bounds> bounds(IntFunction<ColumnStatisticsToBounds> recorded) {
    Map<Field, Bounds> bounds = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      bounds.put(columns.get(i), recorded.apply(i).bounds(columns.get(i).type()));
    }
    return bounds;
  }

  private static @Nullable Object member(@Nullable Object struct, int index) {
    return struct instanceof List<?> members ? members.get(index) : null;
  }

  private static @Nullable Long count(JsonNode node) {
    return node.isIntegralNumber() ? node.longValue() : null;
  }

  private static @Nullable Object value(JsonNode node, Field column) {
    try {
      return (node.isTextual() && !node.asText().isEmpty()) || node.isNumber()
          ? PartitionValueParser.parse(column, node.asText())
          : null;
    } catch (ReadRefusedException damaged) {
      return null;
    }
  }
}
