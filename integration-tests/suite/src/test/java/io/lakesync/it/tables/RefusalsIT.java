package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Lazy;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the design refuses, as a user meets it: an error from a sync, with cause and remedy. */
@ResourceLock(Locks.SHARED_CLUSTER)
class RefusalsIT {
  private static final Pinot PINOT = Sandbox.shared().pinot();
  private static final DeltaSource SOURCE =
      DeltaSource.local()
          .create(
              "SELECT id, CAST(id AS DECIMAL(18,2)) AS amount, TIMESTAMP'2024-01-01' AS placed"
                  + " FROM range(5)");
  private static final Rows ROWS = SOURCE.rows();

  static Stream<Arguments> mistakes() {
    return Stream.of(
        mistake(
            "an unfed column",
            t -> t.column("colour", "STRING"),
            "\"colour\"",
            "lakesync.column.colour"),
        mistake(
            "a narrow type",
            t -> t.column("amount", "INT"),
            "\"amount\" is INT",
            "decimal(18,2)",
            "BIG_DECIMAL"),
        mistake(
            "a lossy widening",
            t -> t.column("id", "DOUBLE"),
            "\"id\" is DOUBLE",
            "Declare it LONG"),
        mistake(
            "retention on an APPEND table",
            t ->
                t.dateTime("placed", "TIMESTAMP", "1:MILLISECONDS:EPOCH")
                    .configure(
                        "/segmentsConfig",
                        """
                        {"segmentPushType": "APPEND", "timeColumnName": "placed",
                         "retentionTimeUnit": "DAYS", "retentionTimeValue": "30"}
                        """),
            "retention",
            "REFRESH"),
        mistake(
            "another task that rewrites segments",
            t -> t.configure("/task/taskTypeConfigsMap/PurgeTask", "{}"),
            "PurgeTask",
            "Remove it"),
        mistake(
            "a misspelt key",
            t -> t.set("lakesync.segment.targetSise", "1MB"),
            "targetSise",
            "Did you mean \"lakesync.segment.targetSize\""),
        mistake(
            "a filter that is not supported",
            t -> t.set("lakesync.filter", "abs(id) > 1"),
            "lakesync.filter",
            "ABS"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeIsNamedAndNothingIsLoaded(Consumer<TableDefinition> mistake, List<String> words) {
    TableDefinition definition = SOURCE.definition(ROWS);
    mistake.accept(definition);
    try (Mirror mirror = PINOT.create(definition)) {
      assertThat(mirror.syncError()).contains(words);
      assertThat(mirror.liveSegments()).isEmpty();
    }
  }

  @Test
  void aBadCronIsRefusedOnSavingOrElseBySync() {
    TableDefinition definition = SOURCE.definition(ROWS).set("schedule", "*/5 * * * *");
    assertThatThrownBy(() -> PINOT.create(definition))
        .hasMessageContainingAll("cron", "*/5 * * * *");

    PINOT.post("/tables?validationTypesToSkip=TASK", definition.config());
    try (Mirror mirror = PINOT.mirror(definition.name())) {
      assertThat(mirror.syncError()).contains("*/5 * * * *", "Quartz starts with the seconds");
    }
  }

  /** The stream is never contacted: no consumer of that class exists. */
  @Test
  void theTaskInARealtimeConfigIsRefused() {
    TableDefinition definition =
        SOURCE
            .definition(ROWS)
            .dateTime("placed", "TIMESTAMP", "1:MILLISECONDS:EPOCH")
            .configure("/segmentsConfig", "{\"timeColumnName\": \"placed\"}")
            .configure(
                "/tableIndexConfig/streamConfigs",
                """
                {"streamType": "none", "stream.none.topic.name": "orders",
                 "stream.none.consumer.type": "HIGHLEVEL",
                 "stream.none.consumer.factory.class.name": "none.Consumers",
                 "stream.none.decoder.class.name": "none.Decoder"}
                """);
    definition.config().put("tableType", "REALTIME");
    try (Mirror mirror = PINOT.create(definition)) {
      assertThat(mirror.syncError()).contains("realtime", "OFFLINE");
    }
  }

  @Test
  void foreignSegmentsStayUntilTheFirstSwapIsToldToReplaceThem() {
    byte[] foreign = foreignSegment("by_hand");
    try (Mirror mirror = PINOT.create(SOURCE.definition(ROWS))) {
      PINOT.upload(mirror.name(), foreign);
      assertThat(mirror.syncError()).contains("by_hand", "lakesync.replaceForeignSegments");
      assertThat(mirror.liveSegments()).containsExactly("by_hand");

      mirror.edit(table -> table.set("lakesync.replaceForeignSegments", "true")).sync();
      mirror.assertHolds(ROWS);
      assertThat(mirror.liveSegments()).doesNotContain("by_hand");

      PINOT.upload(mirror.name(), foreignSegment("later"));
      assertThat(mirror.syncError()).contains("later", "only the first swap");
      assertThat(mirror.liveSegments()).contains("later");
    }
  }

  @Test
  void aQuotaTooSmallForBothGenerationsIsRefusedUntilItIsRaised() {
    String rows = "SELECT id, sha(string(id + %s)) AS note FROM range(3000)";
    DeltaSource source = DeltaSource.local().create(rows.formatted(0));
    Rows first = source.rows();
    try (Mirror mirror = PINOT.create(source.definition(first)).sync()) {
      long size =
          PINOT.get("/tables/" + mirror.name() + "/size").get("reportedSizeInBytes").asLong();
      mirror.edit(
          table -> table.config().withObject("/quota").put("storage", size * 3 / 2 / 1024 + "K"));
      source.sql("INSERT OVERWRITE $T " + rows.formatted(1));
      assertThat(mirror.syncError()).contains("storage quota", "raise quota.storage");
      mirror.assertHolds(first);

      mirror.edit(
          table -> table.config().withObject("/quota").put("storage", size * 5 / 2 / 1024 + "K"));
      mirror.sync().assertHolds(source.rows());
    }
  }

  @Test
  void aTableFeatureThatWeCannotReadIsNamedAndTheMirrorKeepsItsRows() throws IOException {
    DeltaSource source = DeltaSource.local().create(DeltaSource.ORDERS);
    Rows rows = source.rows();
    try (Mirror mirror = PINOT.create(source.definition(rows)).sync()) {
      Files.writeString(
          Path.of(source.uri(), "_delta_log/00000000000000000001.json"),
          """
          {"protocol": {"minReaderVersion": 3, "minWriterVersion": 7, \
          "readerFeatures": ["timeCrystals"], "writerFeatures": ["timeCrystals"]}}
          """);
      assertThat(mirror.syncError()).contains("timeCrystals");
      mirror.assertHolds(rows);
    }
  }

  private static final Lazy<byte[]> OUR_SEGMENT =
      new Lazy<>(
          () -> {
            try (Mirror donor = PINOT.create(SOURCE.definition(ROWS)).sync()) {
              return PINOT.download(
                  "/segments/" + donor.name() + "/" + donor.dataSegments().iterator().next());
            }
          });

  /** One of our segments, under another name and without its provenance. */
  private static byte[] foreignSegment(String name) {
    return Unchecked.get(
        () -> {
          Path folder = Checkout.folder("foreign");
          Files.write(folder.resolve("ours.tar.gz"), OUR_SEGMENT.get());
          Path segment = Files.createDirectory(folder.resolve(name));
          tar(folder, "-xzf", "ours.tar.gz", "-C", name, "--strip-components=1");
          Path metadata = segment.resolve("v3/metadata.properties");
          Files.writeString(
              metadata,
              Files.readString(metadata)
                  .replaceAll("(?m)^custom\\..*\\n", "")
                  .replaceFirst("(?m)^segment\\.name .*", "segment.name = " + name));
          tar(folder, "-czf", "foreign.tar.gz", name);
          return Files.readAllBytes(folder.resolve("foreign.tar.gz"));
        });
  }

  private static void tar(Path folder, String... arguments) {
    List<String> command = Stream.concat(Stream.of("tar"), Stream.of(arguments)).toList();
    assertThat(ChildProcess.start(folder, Map.of(), command).outcome().exit()).isZero();
  }

  private static Arguments mistake(
      String name, Consumer<TableDefinition> mistake, String... words) {
    return Arguments.argumentSet(name, mistake, List.of(words));
  }
}
