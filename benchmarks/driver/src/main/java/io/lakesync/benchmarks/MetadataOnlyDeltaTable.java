package io.lakesync.benchmarks;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.Json;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * A Delta table whose first version is a checkpoint of data files that do not exist. Planning does
 * without them. Only the files that are appended later are real.
 */
final class MetadataOnlyDeltaTable {
  private static final String SCHEMA =
      """
      {"type":"struct","fields":[{"name":"n","type":"long","nullable":true,"metadata":{}},\
      {"name":"day","type":"string","nullable":true,"metadata":{}}]}\
      """;
  private static final MessageType CHECKPOINT =
      MessageTypeParser.parseMessageType(
          """
          message checkpoint {
            optional group protocol {
              optional int32 minReaderVersion; optional int32 minWriterVersion;
            }
            optional group metaData {
              optional binary id (STRING); optional binary schemaString (STRING);
              optional group partitionColumns (LIST) {
                repeated group list { optional binary element (STRING); }
              }
            }
            optional group add {
              optional binary path (STRING); optional int64 size; optional int64 modificationTime;
              optional group partitionValues (MAP) {
                repeated group key_value {
                  required binary key (STRING); optional binary value (STRING);
                }
              }
            }
          }
          """);
  private static final BenchmarkTableSchema STORED =
      new BenchmarkTableSchema(Map.of("n", BenchmarkTableSchema.ColumnType.LONG), "{}");
  private static final long FIRST_WRITE = 1_700_000_000_000L;

  private final Path root = Checkout.folder("delta");
  private final Path log = Files.createDirectories(root.resolve("_delta_log"));
  private int files;
  private int version;

  MetadataOnlyDeltaTable(int initialFiles, long fileBytes) throws IOException {
    Path checkpoint = log.resolve("%020d.checkpoint.parquet".formatted(0));
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(checkpoint))
            .withType(CHECKPOINT)
            .build()) {
      for (; files < initialFiles; files++) {
        Group row = new SimpleGroup(CHECKPOINT);
        row.addGroup("add")
            .append("path", nextPath())
            .append("size", fileBytes)
            .append("modificationTime", FIRST_WRITE + files)
            .addGroup("partitionValues")
            .addGroup("key_value")
            .append("key", "day")
            .append("value", nextDay());
        writer.write(row);
      }
      // They come last, where they take longest to find.
      Group protocol = new SimpleGroup(CHECKPOINT);
      protocol.addGroup("protocol").append("minReaderVersion", 1).append("minWriterVersion", 2);
      writer.write(protocol);
      Group metadata = new SimpleGroup(CHECKPOINT);
      metadata
          .addGroup("metaData")
          .append("id", UUID.randomUUID().toString())
          .append("schemaString", SCHEMA)
          .addGroup("partitionColumns")
          .addGroup("list")
          .append("element", "day");
      writer.write(metadata);
    }
    commit(Map.of("commitInfo", Map.of("timestamp", FIRST_WRITE)));
  }

  TableDefinition mirror() {
    return STORED.mirror(root);
  }

  /** Commits one real file of a hundred rows. */
  void append() throws IOException {
    String path = nextPath();
    Path file = root.resolve(path);
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    STORED.write(file, LongStream.range(0, 100).boxed().toList(), (n, row) -> row.append("n", n));
    commit(
        Map.of(
            "add",
            Map.of(
                "path",
                path,
                "partitionValues",
                Map.of("day", nextDay()),
                "size",
                Files.size(file),
                "modificationTime",
                FIRST_WRITE + files++,
                "dataChange",
                true)));
  }

  private String nextPath() {
    return "day=%s/part-00000-%s.c000.snappy.parquet".formatted(nextDay(), UUID.randomUUID());
  }

  private String nextDay() {
    return LocalDate.ofEpochDay(10_000 + files / 100).toString();
  }

  private void commit(Object action) throws IOException {
    Files.writeString(log.resolve("%020d.json".formatted(version++)), Json.of(action) + "\n");
  }
}
