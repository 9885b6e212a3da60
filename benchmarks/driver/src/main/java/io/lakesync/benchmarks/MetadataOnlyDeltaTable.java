package io.lakesync.benchmarks;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.Json;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Delta log whose data files do not exist. Planning never opens them. */
final class MetadataOnlyDeltaTable {
  private static final String SCHEMA =
      """
      {"type":"struct","fields":[{"name":"n","type":"long","nullable":true,"metadata":{}},\
      {"name":"day","type":"string","nullable":true,"metadata":{}}]}\
      """;

  private final Path root = Checkout.folder("delta");
  private final long fileBytes;
  private int version;

  MetadataOnlyDeltaTable(int files, long fileBytes) throws IOException {
    this.fileBytes = fileBytes;
    Map<String, Object> metadata =
        Map.of(
            "id", UUID.randomUUID().toString(),
            "format", Map.of("provider", "parquet", "options", Map.of()),
            "schemaString", SCHEMA,
            "partitionColumns", List.of("day"),
            "configuration", Map.of());
    commit(
        Stream.of(
            Map.of("protocol", Map.of("minReaderVersion", 1, "minWriterVersion", 2)),
            Map.of("metaData", metadata)));
    append(files);
  }

  String uri() {
    return root.toString();
  }

  void append(int files) throws IOException {
    commit(IntStream.range(0, files).mapToObj(this::add));
  }

  private Object add(int number) {
    String day = LocalDate.ofEpochDay(19_000 + number / 100).toString();
    return Map.of(
        "add",
        Map.of(
            "path",
            "day=%s/part-00000-%s.c000.snappy.parquet".formatted(day, UUID.randomUUID()),
            "partitionValues",
            Map.of("day", day),
            "size",
            fileBytes,
            "modificationTime",
            1_700_000_000_000L + number,
            "dataChange",
            true));
  }

  private void commit(Stream<Object> actions) throws IOException {
    Path log = Files.createDirectories(root.resolve("_delta_log"));
    try (BufferedWriter out =
        Files.newBufferedWriter(log.resolve("%020d.json".formatted(version++)))) {
      for (Object action : actions.toList()) {
        out.append(Json.of(action).toString()).append('\n');
      }
    }
  }
}
