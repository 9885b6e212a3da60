package io.lakesync.benchmarks;

import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampType;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * A benchmark table's columns and indexes.
 *
 * @param indexes the fields of its {@code tableIndexConfig}, as JSON
 */
record BenchmarkTableSchema(Map<String, ColumnType> columns, String indexes) {
  private static final Configuration HADOOP = new Configuration();

  /** A type in Delta and in Parquet. */
  enum ColumnType {
    BOOLEAN("boolean %s"),
    INT("int32 %s"),
    LONG("int64 %s"),
    DOUBLE("double %s"),
    DECIMAL("int64 %s (DECIMAL(12,2))"),
    STRING("binary %s (STRING)"),
    DATE("int32 %s (DATE)"),
    TIMESTAMP("int64 %s (TIMESTAMP(MILLIS,true))");

    private final String stored;

    ColumnType(String stored) {
      this.stored = stored;
    }

    DataType delta() {
      return switch (this) {
        case BOOLEAN -> BooleanType.BOOLEAN;
        case INT -> IntegerType.INTEGER;
        case LONG -> LongType.LONG;
        case DOUBLE -> DoubleType.DOUBLE;
        case DECIMAL -> new DecimalType(12, 2);
        case STRING -> StringType.STRING;
        case DATE -> DateType.DATE;
        case TIMESTAMP -> TimestampType.TIMESTAMP;
      };
    }
  }

  StructType delta() {
    StructType type = new StructType();
    for (Map.Entry<String, ColumnType> column : columns.entrySet()) {
      type = type.add(column.getKey(), column.getValue().delta());
    }
    return type;
  }

  TableDefinition mirror(Path table) {
    TableDefinition mirror = TableDefinition.of("delta", table.toString(), List.of());
    columns.forEach(
        (name, type) -> {
          if (type == ColumnType.DATE) {
            mirror.dateTime(name, "INT", "1:DAYS:EPOCH");
          } else {
            mirror.column(name, type == ColumnType.DECIMAL ? "BIG_DECIMAL" : type.name());
          }
        });
    return mirror.configure("/tableIndexConfig", indexes);
  }

  /** Writes a file as Spark does by default: optional columns, dictionaries and Snappy. */
  <T> Path write(Path file, Iterable<T> items, BiConsumer<T, Group> fill) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            columns.entrySet().stream()
                .map(
                    column ->
                        "optional " + column.getValue().stored.formatted(column.getKey()) + ";")
                .collect(Collectors.joining(" ", "message row { ", " }")));
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(HADOOP)
            .withType(schema)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      for (T item : items) {
        Group row = new SimpleGroup(schema);
        fill.accept(item, row);
        writer.write(row);
      }
    }
    return file;
  }
}
