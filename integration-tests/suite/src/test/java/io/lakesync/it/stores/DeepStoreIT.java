package io.lakesync.it.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.it.clusters.S3DeepStore;
import io.lakesync.it.clusters.SecuredCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.TableDefinition;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** With a deep store on S3, minions write the files and push only metadata. */
@ResourceLock(Locks.SECURED_CLUSTERS)
class DeepStoreIT {
  private static final String DEAD = "lakesync_00000000000000_1";

  private static DeltaSource orders;
  private static Rows rows;

  private final Pinot pinot = SecuredCluster.OLDEST.pinot();
  private final S3DeepStore store = S3DeepStore.shared();

  @BeforeAll
  static void writeSource() {
    orders = DeltaSource.local().create(DeltaSource.ORDERS);
    rows = orders.rows();
  }

  @AfterEach
  void restoreTiming() {
    timing("60", "900");
  }

  @Test
  void noBytesPassThroughTheControllerAndReplacedFilesAreErased() {
    DeltaSource source = DeltaSource.local().create(DeltaSource.ORDERS);
    try (Mirror mirror = pinot.create(source.definition(rows)).sync()) {
      source.sql("DELETE FROM $T WHERE id = 3");
      mirror.sync().assertHolds(source.rows());
      assertThat(writers(mirror)).containsExactly(S3DeepStore.MINION.accessKey());

      timing("1", "900");
      Eventually.holds(
          "only live files are left",
          () -> store.files(mirror.name()).equals(mirror.liveSegments()));
      assertThat(store.files("Deleted_Segments/" + mirror.name())).isEmpty();
    }
  }

  @Test
  void theControllerWritesForAMinionThatCannot() {
    try (Mirror mirror = pinot.create(orders.definition(rows));
        S3Front.Injection fault =
            store
                .front()
                .inject(
                    S3Front.Fault.SERVER_ERROR, Integer.MAX_VALUE, DeepStoreIT::isMinionsWrite)) {
      mirror.sync().assertHolds(rows);
      assertThat(fault.hits()).isPositive();
      assertThat(store.files(mirror.name())).isEqualTo(mirror.liveSegments());
    }
  }

  @Test
  void aTableWithAQuotaGoesThroughTheControllerWhichMeasuresIt() {
    TableDefinition definition =
        orders.definition(rows).configure("/quota", "{\"storage\": \"1G\"}");
    try (Mirror mirror = pinot.create(definition).sync()) {
      assertThat(writers(mirror)).containsExactly(S3DeepStore.CONTROLLER.accessKey());
    }
  }

  @Test
  void theFenceErasesALateTasksFileButNotALiveSegments() {
    try (Mirror mirror = pinot.create(orders.definition(rows)).sync()) {
      S3Server.shared().put(store.uri(mirror.name(), DEAD), new byte[] {1});
      for (String segment : Set.of(DEAD, mirror.dataSegments().iterator().next())) {
        Pinot lateTask = pinot.with("LakeSync-Segment", segment).with("UPLOAD_TYPE", "METADATA");
        assertThatThrownBy(() -> lateTask.upload(mirror.name(), new byte[0]))
            .hasMessageContaining("No open swap wants");
      }
      assertThat(store.files(mirror.name())).isEqualTo(mirror.liveSegments());
    }
  }

  @Test
  void aDeadTasksFileIsSweptAndNobodyElses() {
    try (Mirror mirror = pinot.create(orders.definition(rows)).sync()) {
      S3Server.shared().put(store.uri(mirror.name(), "foreign"), new byte[] {1});
      S3Server.shared().put(store.uri(mirror.name(), DEAD), new byte[] {1});
      timing("1", "1");
      Eventually.holds("the stray is erased", () -> !store.files(mirror.name()).contains(DEAD));
      assertThat(store.files(mirror.name())).contains("foreign").containsAll(mirror.liveSegments());
    }
  }

  private static boolean isMinionsWrite(S3Request request) {
    return request.writes() && request.accessKey().equals(S3DeepStore.MINION.accessKey());
  }

  private Set<String> writers(Mirror mirror) {
    return store.front().requests().stream()
        .filter(
            request ->
                request.method().equals("PUT")
                    && request.key().startsWith("pinot/" + mirror.name() + "/lakesync_"))
        .map(S3Request::accessKey)
        .collect(Collectors.toSet());
  }

  private void timing(String grace, String tombstone) {
    pinot.post(
        "/cluster/configs",
        Json.of(Map.of("lakesync.graceSeconds", grace, "lakesync.tombstoneSeconds", tombstone)));
  }
}
