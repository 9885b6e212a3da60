package io.lakesync.it.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Table configs as people write them. */
@ResourceLock(Locks.SHARED_CLUSTER)
class TableConfigsIT {
  private final Pinot pinot = Sandbox.shared().pinot();

  @Test
  void settingsAsPeopleTypeThemMeanTheSameAndRebuildNothing() {
    S3Server s3 = S3Server.shared();
    String bucket = s3.newBucket();
    DeltaSource source = new DeltaSource(bucket + "/my orders").create(DeltaSource.ORDERS);
    Rows rows = source.rows();
    try (S3Front front = s3.front();
        Mirror mirror = pinot.create(source.definition(rows).s3(front, S3Server.READER)).sync()) {
      Set<String> segments = mirror.liveSegments();
      mirror.edit(
          table -> {
            table.entry().removeAll();
            table
                .set("Delta.Ingestion.Table.URI ", " " + source.uri().replace("s3a:", "S3:") + "/ ")
                .set("DELTA.INGESTION.TABLE.FS", "s3")
                .source("S3.Region", "EU-WEST-1 ")
                .source("s3.endpoint", front.endpoint() + "/")
                .source("s3.accesskey", " " + S3Server.READER.accessKey())
                .source("s3.SECRETKEY", S3Server.READER.secretKey() + "\n")
                .set("tablemaxnumtasks", " -1 ")
                .set("lakesync.segment.targetSize", "128 mb")
                .set("lakesync.column.ID", " Id ")
                .set("delta.ingestion.useDeltaKernel", "true")
                .set("delta.enableDeltaKernel", "true")
                .set("delta.ingestion.table.kernel.maxFilesPerRun", "1")
                .set("delta.ingestion.max.parallel.ops", "4")
                .set("delta.ingestion.preserveNullValues", "false")
                .set("batch.segment.upload", "true")
                .set("push.mode", "METADATA");
          });
      assertThat(mirror.sync().liveSegments()).isEqualTo(segments);

      source.sql("INSERT INTO $T VALUES (9, NULL, 'west')");
      mirror.sync().assertHolds(source.rows());
    }
  }

  @Test
  void aTimeColumnKeepsItsNullsAndTimesOutsideTheYearsThatPinotExpects() {
    DeltaSource source =
        DeltaSource.local()
            .create(
                "PARTITIONED BY (part)",
                """
                SELECT id, timestamp(placed) AS placed, part FROM VALUES
                  (1, NULL, 'null'), (2, '1900-01-01', 'early'), (3, '9999-12-31', 'late'),
                  (4, NULL, 'mixed'), (5, '1970-01-01', 'mixed'), (6, '2024-02-29', 'mixed')
                AS t(id, placed, part)
                """);
    Rows rows = source.rows();
    TableDefinition definition =
        source
            .definition(rows)
            .set("lakesync.segment.targetSize", "1KB")
            .dateTime("placed", "TIMESTAMP", "1:MILLISECONDS:EPOCH")
            .configure("/segmentsConfig", "{\"timeColumnName\": \"placed\"}");
    try (Mirror mirror = pinot.create(definition).sync()) {
      assertThat(mirror.dataSegments()).hasSize(4);
      mirror.assertHolds(rows);
      assertThat(mirror.count("placed < 0")).isOne();
      assertThat(mirror.count("placed > " + Instant.parse("2100-01-01T00:00:00Z").toEpochMilli()))
          .isOne();
    }
  }

  @Test
  void aTimeColumnThatIsSetLaterReachesEverySegment() {
    DeltaSource source = DeltaSource.local().create("SELECT timestamp('2024-02-29') AS placed");
    TableDefinition definition =
        source.definition(source.rows()).dateTime("placed", "TIMESTAMP", "1:MILLISECONDS:EPOCH");
    try (Mirror mirror = pinot.create(definition).sync()) {
      mirror.edit(table -> table.configure("/segmentsConfig", "{\"timeColumnName\": \"placed\"}"));
      String segment = mirror.sync().dataSegments().iterator().next();
      JsonNode metadata = pinot.get("/segments/" + mirror.name() + "/" + segment + "/metadata");
      assertThat(metadata.path("segment.end.time").asLong())
          .isEqualTo(Instant.parse("2024-02-29T00:00:00Z").toEpochMilli());
    }
  }

  @Test
  void aPartitioningThatIsSetLaterGivesEverySegmentOnePartition() {
    DeltaSource source =
        DeltaSource.local()
            .create(
                "PARTITIONED BY (bucket)",
                "SELECT /*+ COALESCE(1) */ id, id % 3 + 1 AS bucket FROM range(9)");
    Rows rows = source.rows();
    try (Mirror mirror = pinot.create(source.definition(rows)).sync()) {
      assertThat(mirror.dataSegments()).hasSize(1);
      mirror.edit(
          table ->
              table.configure(
                  "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap",
                  "{\"bucket\": {\"functionName\": \"modulo\", \"numPartitions\": 4}}"));
      Set<String> segments = mirror.sync().liveSegments();
      assertThat(segments)
          .map(segment -> pinot.get("/segments/" + mirror.name() + "/" + segment + "/metadata"))
          .map(metadata -> Json.parse(metadata.get("segment.partition.metadata").asText()))
          .map(partitions -> partitions.at("/columnPartitionMap/bucket/partitions").toString())
          .containsExactlyInAnyOrder("[0]", "[0]", "[1]", "[2]", "[3]");
      mirror.assertHolds(rows);

      mirror.edit(table -> table.config().withObject("/tableIndexConfig").removeAll());
      mirror.sync().assertHolds(rows);
      assertThat(mirror.dataSegments()).hasSize(1);
    }
  }

  /** Any POST under /schemas has the controller mend the schema, here in a race with the edits. */
  @Test
  void mendingASchemaLosesNoConcurrentEdit() {
    TableDefinition definition =
        TableDefinition.of("delta", "/absent", List.of()).column("c", "STRING");
    try (Mirror mirror = pinot.create(definition)) {
      mirror.syncError();
      String node = "?path=/%s/PROPERTYSTORE/SCHEMAS/%s".formatted(Sandbox.CLUSTER, mirror.name());
      // Saving any schema has the controller check every mirror's.
      ObjectNode other = definition.schema().deepCopy().put("schemaName", "other_" + mirror.name());
      CompletableFuture<Void> edits =
          CompletableFuture.runAsync(
              () -> {
                for (int length = 1; length <= 100; length++) {
                  definition.field("c").put("maxLength", length);
                  ObjectNode record = Json.object().put("id", mirror.name());
                  record
                      .putObject("simpleFields")
                      .put("schemaJSON", definition.schema().toString());
                  pinot.put("/zk/put" + node, record);
                  assertThat(pinot.get("/schemas/" + mirror.name()).findValue("maxLength").asInt())
                      .isEqualTo(length);
                }
              });
      while (!edits.isDone()) {
        pinot.post("/schemas", other);
      }
      edits.join();
      pinot.post("/schemas", other);
      String stored = new String(pinot.download("/zk/get" + node), UTF_8);
      JsonNode schema = Json.parse(Json.parse(stored).at("/simpleFields/schemaJSON").asText());
      assertThat(schema.path("enableColumnBasedNullHandling").asBoolean()).isTrue();
      assertThat(schema.findValue("maxLength").asInt()).isEqualTo(100);
    }
  }

  @Test
  void nanAndTwoZerosMisleadNoFilterAndAHugeRawValueFits() {
    DeltaSource source =
        DeltaSource.local()
            .create(
                """
                SELECT /*+ COALESCE(1) */ double(n) AS n, float(z) AS z, repeat('x', size) AS text
                FROM VALUES ('1', '0.0', 1), ('2', '-0.0', 3000000), ('NaN', '1', 1) AS t(n, z, size)
                """);
    Rows rows = source.rows();
    TableDefinition definition =
        source
            .definition(rows)
            .configure("/tableIndexConfig", "{\"noDictionaryColumns\": [\"text\"]}");
    try (Mirror mirror = pinot.create(definition)) {
      if (PinotHome.given().isPresent()) {
        // Servers of 1.x would give the columns their dictionaries back, so the config must ask.
        assertThat(mirror.syncError()).contains("Add it to noDictionaryColumns");
        mirror.edit(
            table ->
                table
                    .config()
                    .withArray("/tableIndexConfig/noDictionaryColumns")
                    .add("n")
                    .add("z"));
      }
      mirror.sync().assertHolds(rows);
      for (String filter : List.of("n = 1000", "n <> 1000", "n <= 1000", "z = 0")) {
        assertThat(mirror.count(filter))
            .as(filter)
            .isEqualTo(source.query("SELECT n FROM $T WHERE " + filter).size());
      }
    }
  }

  @Test
  void configuredIndexesAreThereAndAnswerAsSparkDoes() {
    DeltaSource source =
        DeltaSource.local()
            .create(
                """
                SELECT (id * 37) % 500 AS id, 'c' || id % 7 AS colour, 'u' || id AS code,
                  IF(id % 9 = 0, NULL, id * 3) AS amount, 'word' || id % 3 || ' and more' AS note,
                  named_struct('size', 's' || id % 4) AS details,
                  timestamp_seconds(1700000000 + id * 9000) AS moment
                FROM range(500)
                """);
    Rows rows = source.rows();
    TableDefinition definition =
        source
            .definition(rows)
            .dateTime("moment", "TIMESTAMP", "1:MILLISECONDS:TIMESTAMP")
            .configure(
                "/tableIndexConfig",
                """
                {"sortedColumn": ["id"], "invertedIndexColumns": ["colour"],
                 "bloomFilterColumns": ["code"], "rangeIndexColumns": ["amount"],
                 "noDictionaryColumns": ["note"], "jsonIndexColumns": ["details"],
                 "starTreeIndexConfigs": [
                   {"dimensionsSplitOrder": ["colour"], "functionColumnPairs": ["SUM__amount"]}]}
                """)
            .configure(
                "",
                """
                {"fieldConfigList": [
                  {"name": "note", "encodingType": "RAW", "indexTypes": ["TEXT"]},
                  {"name": "moment", "encodingType": "DICTIONARY", "indexTypes": ["TIMESTAMP"],
                   "timestampConfig": {"granularities": ["DAY"]}}]}
                """);
    try (Mirror mirror = pinot.create(definition).sync()) {
      mirror.assertHolds(rows);
      mirror.assertVerifies();
      Map<String, String> sparkFilters =
          Map.of(
              "id BETWEEN 10 AND 99", "id BETWEEN 10 AND 99",
              "colour = 'c3'", "colour = 'c3'",
              "code = 'u77'", "code = 'u77'",
              "amount > 700", "amount > 700",
              "TEXT_MATCH(note, 'word1')", "note LIKE 'word1 %'",
              "JSON_MATCH(details, '\"$.size\" = ''s2''')", "details.size = 's2'");
      sparkFilters.forEach(
          (filter, sparkFilter) ->
              assertThat(mirror.count(filter))
                  .as(filter)
                  .isEqualTo(source.query("SELECT id FROM $T WHERE " + sparkFilter).size()));
      assertThat(plan(mirror, "code", "colour = 'c3'")).contains("INVERTED_INDEX");
      assertThat(plan(mirror, "code", "amount > 700")).contains("RANGE_INDEX");
      // With null handling, Pinot 1.x skips a star-tree whose columns have nulls.
      String sums =
          "SET enableNullHandling = false; SELECT colour, SUM(amount) FROM %s GROUP BY colour";
      JsonNode byColour =
          pinot.post("/sql", Json.object().put("sql", sums.formatted(mirror.name())));
      assertThat(byColour.get("numDocsScanned").asInt()).as("star-tree records").isEqualTo(7);
    }
  }

  private String plan(Mirror mirror, String column, String filter) {
    return pinot
        .query(
            "EXPLAIN PLAN FOR SELECT %s FROM %s WHERE %s".formatted(column, mirror.name(), filter))
        .toString();
  }
}
