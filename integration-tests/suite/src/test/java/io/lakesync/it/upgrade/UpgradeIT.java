package io.lakesync.it.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Unchecked;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Today's jar takes over mirrors that a release loaded, from that release's segments and ZooKeeper
 * nodes. {@link UpgradeFixtureRecorder} made them.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ResourceLock(Locks.SHARED_CLUSTER)
class UpgradeIT {
  private static final String RELEASE = "23ca2fe";

  @AutoClose private final S3Front s3 = S3Server.shared().front();

  @AutoClose
  private final FileSystem fixture =
      Unchecked.get(
          () ->
              FileSystems.newFileSystem(UpgradeFixtureRecorder.FIXTURES.resolve(RELEASE + ".zip")));

  @BeforeAll
  void createBucket() {
    S3Server.shared().createBucket(UpgradeFixtureRecorder.bucket(RELEASE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "hudi", "iceberg"})
  void aMirrorKeepsItsSegmentsAndItsHistoryAndFollowsALaterCommit(String format) {
    StoredMirror stored = stored(format);
    try (Mirror mirror = stored.restore(Sandbox.shared(), s3)) {
      mirror.assertHolds(stored.rows());
      JsonNode health = ask(mirror, "health?waitSeconds=120");
      assertThat(health.get("problems")).isEmpty();
      assertThat(health.at("/status/snapshot")).isEqualTo(stored.answer("status").get("snapshot"));
      assertThat(health.get("source")).isEqualTo(stored.answer("status").get("snapshot"));
      assertThat(ask(mirror, "history").at("/swaps/recent").findValues("id"))
          .hasSize(2)
          .isEqualTo(stored.answer("history").at("/swaps/recent").findValues("id"));
      JsonNode plan = ask(mirror, "plan");
      assertThat(plan.at("/build/segments").asInt(-1)).isZero();
      assertThat(plan.at("/drop/names")).isEmpty();
      mirror.assertVerifies();

      Eventually.holds(
          "the segments that the release replaced are deleted",
          () -> new MirrorInternals(mirror).segments().equals(mirror.liveSegments()));
      assertThat(mirror.sync().dataSegments()).hasSameElementsAs(stored.dataSegments());

      stored.commit();
      mirror.sync().assertHolds(stored.laterRows());
      // Where masks are on, the rows of Hudi's logs get a segment of their own.
      boolean logsApart = format.equals("hudi") && PinotHome.sandboxHasMasks();
      assertThat(mirror.dataSegments())
          .as("the commit changes one of two partitions")
          .hasSize(logsApart ? 3 : 2)
          .containsAnyElementsOf(stored.dataSegments());
    }
  }

  @Test
  void anOpenSwapIsFinishedWithTheSegmentThatItHadUploaded() {
    StoredMirror stored = stored("open_swap");
    String swap = stored.answer("status").at("/swap/id").asText();
    try (Mirror mirror = stored.restore(Sandbox.shared(), s3)) {
      mirror.assertHolds(stored.rows());
      JsonNode status = mirror.status();
      assertThat(status.withObject("/swap").<JsonNode>without("load"))
          .isEqualTo(stored.answer("status").get("swap"));
      // It is a problem at first, and a notice once the clean-up has edited the schema.
      assertThat(ask(mirror, "health?waitSeconds=120").toString()).contains("a file is missing");
      stored.commit();
      assertThat(ask(mirror, "plan").at("/build/segments").asInt()).isOne();

      mirror.sync().assertHolds(stored.laterRows());
      Set<String> segments = mirror.dataSegments();
      assertThat(segments).hasSize(4).containsAll(stored.dataSegments());
      assertThat(segments).filteredOn(name -> name.contains(swap)).hasSize(1);
      assertThat(ask(mirror, "health?waitSeconds=120").get("state").asText()).isEqualTo("CURRENT");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"empty_partition_value", "unpadded_char"})
  void rowsThatTheReleaseMisreadAreCorrectedThoughTheSourceHasNotChanged(String table) {
    StoredMirror stored = stored(table);
    try (Mirror mirror = stored.restore(Sandbox.shared(), s3)) {
      assertThat(mirror.rows(stored.rows().columns())).isNotEqualTo(stored.rows());
      JsonNode health = ask(mirror, "health?waitSeconds=120");
      assertThat(health.get("source")).isEqualTo(stored.answer("status").get("snapshot"));
      assertThat(health.get("state").asText()).isEqualTo("BEHIND");

      mirror.sync().assertHolds(stored.rows());
    }
  }

  /** The release read that column from the files, and Spark takes it from the folder. */
  @Test
  void aHudiMirrorOfAPartitionColumnIsRebuiltAndFollowsALaterCommit() {
    StoredMirror stored = stored("hudi_partition_column");
    try (Mirror mirror = stored.restore(Sandbox.shared(), s3)) {
      mirror.assertHolds(stored.rows());

      mirror.sync().assertHolds(stored.rows());
      assertThat(mirror.dataSegments()).doesNotContainAnyElementsOf(stored.dataSegments());

      stored.commit();
      mirror.sync().assertHolds(stored.laterRows());
    }
  }

  private StoredMirror stored(String name) {
    return new StoredMirror(fixture.getPath("/stored_" + name), Checkout.folder(name));
  }

  private static JsonNode ask(Mirror mirror, String endpoint) {
    return mirror.pinot().get("/lakesync/tables/" + mirror.name() + "/" + endpoint);
  }
}
