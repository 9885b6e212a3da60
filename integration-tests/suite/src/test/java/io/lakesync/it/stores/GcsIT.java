package io.lakesync.it.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.TableDefinition;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

@ResourceLock(Locks.CLOUD_CLUSTER)
@Tag("extended")
class GcsIT {
  private static final Gcs GCS = Gcs.FRONT;

  @BeforeAll
  static void upload() {
    Emulators.requireInstalled();
    PortableTable.DELTA.get().copy((path, content) -> GCS.put("my_lake", "delta/" + path, content));
    PortableTable.DELTA
        .get()
        .copy((path, content) -> GCS.put("my_lake", "rotated/" + path, content));
    PortableTable.HUDI.get().copy((path, content) -> GCS.put("my_lake", "hudi/" + path, content));
  }

  @Test
  void starTreesConfigWorksAsItStandsBesideATableThatUsesTheMachinesIdentity() {
    TableDefinition starTrees =
        definition(PortableTable.DELTA.get())
            .source("fs", "GCS")
            .set("delta.ingestion.useDeltaKernel", "true")
            .source("gcs.projectId", "project_id_123")
            .source(
                "gcs.keyContentBase64",
                Base64.getEncoder().encodeToString(GCS.newKey("literal").getBytes(UTF_8)))
            .set("tableMaxNumTasks", "1000");
    try (Mirror delta = CloudCluster.pinot().create(starTrees);
        Mirror hudi = CloudCluster.pinot().create(definition(PortableTable.HUDI.get()))) {
      assertThat(GCS.readersDuring("delta", delta::sync)).containsOnly("literal");
      assertThat(GCS.readersDuring("hudi", hudi::sync)).containsOnly("machine");
      delta.assertHolds(PortableTable.DELTA.get().rows());
      hudi.assertHolds(PortableTable.HUDI.get().rows());
    }
  }

  @Test
  void aRevokedKeyIsAPlainErrorUntilItsFileIsRotated() {
    PortableTable table = PortableTable.DELTA.get();
    String old = GCS.newKey("old");
    Path file = CloudCluster.keyFile(old);
    TableDefinition sample =
        table
            .sample("config-samples/delta-gcs", "gs://my_lake/rotated")
            .source("gcs.endpoint", GCS.endpoint())
            .source("gcs.keyFile", file.toString());
    try (Mirror mirror = CloudCluster.pinot().create(sample)) {
      mirror.sync();
      GCS.revoke("old");
      CloudCluster.assertSyncFails(mirror, "access was denied");
      CloudCluster.write(file, old.substring(0, old.length() / 2));
      CloudCluster.assertSyncFails(mirror, "key is damaged");
      mirror.assertHolds(table.rows());

      CloudCluster.write(file, GCS.newKey("new"));
      assertThat(GCS.readersDuring("rotated", mirror::sync)).containsOnly("new");
      CloudCluster.assertNoTraceOf(
          Json.parse(old).get("private_key").asText().lines().toList().get(2));
    }
  }

  private static TableDefinition definition(PortableTable table) {
    return table.at("gs://my_lake/" + table.format()).source("gcs.endpoint", GCS.endpoint());
  }
}
