package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.it.clusters.SecuredCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Kafka;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.TableDefinition;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** A mirror as the offline half of a table whose realtime half reads Kafka. */
@ResourceLock(Locks.SECURED_CLUSTERS)
class HybridIT {
  private final Pinot pinot = SecuredCluster.OLDEST.pinot();

  @Test
  void theTimeBoundaryFollowsTheMirrorsRowsAndNeverPassesToday() {
    DeltaSource source = DeltaSource.local().create(days(1, 4));
    TableDefinition offline =
        source
            .definition(source.rows())
            .dateTime("at", "TIMESTAMP", "1:MILLISECONDS:EPOCH")
            .configure("/segmentsConfig", "{\"timeColumnName\": \"at\"}");
    try (Kafka kafka = new Kafka(SecuredCluster.OLDEST.controller().zookeeper());
        Mirror mirror = pinot.create(offline)) {
      for (int day = 1; day <= 6; day++) {
        long at = Instant.parse("2024-01-0" + day + "T00:00:00Z").toEpochMilli();
        kafka.send(Json.of(Map.of("origin", "stream" + day, "at", at)));
      }
      pinot.post("/tables", realtime(offline, kafka));
      Eventually.holds("the stream is read", () -> consumed(mirror) == 6);

      // Pinot puts the boundary a day before the newest offline row.
      assertThat(origins(mirror.sync()))
          .containsExactly("lake1", "lake2", "stream3", "stream4", "stream5", "stream6");

      source.sql("INSERT INTO $T VALUES ('undated', NULL)");
      assertThat(origins(mirror.sync()))
          .containsExactly("lake1", "lake2", "stream3", "stream4", "stream5", "stream6", "undated");

      source.sql("INSERT INTO $T " + days(4, 6));
      List<String> later =
          List.of("lake1", "lake2", "lake3", "lake4", "stream5", "stream6", "undated");
      assertThat(origins(mirror.sync())).isEqualTo(later);

      source.sql("INSERT INTO $T VALUES ('typo', current_timestamp() + INTERVAL 30 DAYS)");
      assertThat(mirror.syncError()).contains("time boundary into the future");
      assertThat(origins(mirror)).isEqualTo(later);

      source.sql("DELETE FROM $T WHERE at > '2024-01-02'");
      assertThat(origins(mirror.sync()))
          .containsExactly(
              "lake1", "stream2", "stream3", "stream4", "stream5", "stream6", "undated");
      pinot.delete("/tables/" + mirror.name() + "?type=REALTIME");
    }
  }

  private static String days(int from, int until) {
    return "SELECT concat('lake', id) AS origin, make_timestamp(2024, 1, id, 0, 0, 0) AS at FROM range(%s, %s)"
        .formatted(from, until);
  }

  private long consumed(Mirror mirror) {
    try {
      return pinot.mirror(mirror.name() + "_REALTIME").count("origin <> ''");
    } catch (Pinot.Rejected notRoutedYet) {
      return 0;
    }
  }

  private static List<String> origins(Mirror mirror) {
    return mirror.select("origin", "ORDER BY origin").stream()
        .map(row -> row.get(0).asText())
        .toList();
  }

  private static ObjectNode realtime(TableDefinition offline, Kafka kafka) {
    ObjectNode config = offline.config().deepCopy().put("tableType", "REALTIME");
    config.remove("task");
    config.withObject("/segmentsConfig").put("replicasPerPartition", "1").remove("segmentPushType");
    String plugin = PinotHome.given().isPresent() ? "kafka30" : "kafka20";
    config
        .withObject("/tableIndexConfig/streamConfigs")
        .put("streamType", "kafka")
        .put("stream.kafka.topic.name", Kafka.TOPIC)
        .put("stream.kafka.broker.list", kafka.address())
        .put("stream.kafka.consumer.type", "lowlevel")
        .put("stream.kafka.consumer.prop.auto.offset.reset", "smallest")
        .put(
            "stream.kafka.consumer.factory.class.name",
            "org.apache.pinot.plugin.stream." + plugin + ".KafkaConsumerFactory")
        .put(
            "stream.kafka.decoder.class.name",
            "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder")
        .put("realtime.segment.flush.threshold.rows", "1000");
    return config;
  }
}
