package io.lakesync.it.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.testing.Definition;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

@ResourceLock(Locks.CLOUD_CLUSTER)
class GcsIT {
  private static final Gcs GCS = Gcs.FRONT;

  @BeforeAll
  static void upload() {
    Emulators.requireInstalled();
    Table.DELTA.get().copy((path, content) -> GCS.put("my_lake", "delta/" + path, content));
    Table.HUDI.get().copy((path, content) -> GCS.put("my_lake", "hudi/" + path, content));
  }

  @Test
  void starTreesConfigWorksAsItStandsBesideATableThatUsesTheMachinesIdentity() {
    Definition starTrees =
        definition(Table.DELTA.get())
            .source("fs", "GCS")
            .set("delta.ingestion.useDeltaKernel", "true")
            .source("gcs.projectId", "project_id_123")
            .source(
                "gcs.keyContentBase64",
                Base64.getEncoder().encodeToString(GCS.newKey("literal").getBytes(UTF_8)))
            .set("tableMaxNumTasks", "1000");
    try (Mirror delta = Cloud.pinot().create(starTrees);
        Mirror hudi = Cloud.pinot().create(definition(Table.HUDI.get()))) {
      assertThat(GCS.readersDuring(delta::sync)).containsOnly("literal");
      assertThat(GCS.readersDuring(hudi::sync)).containsOnly("machine");
      delta.assertHolds(Table.DELTA.get().rows());
      hudi.assertHolds(Table.HUDI.get().rows());
    }
  }

  @Test
  void aRevokedKeyIsAPlainErrorUntilItsFileIsRotated() {
    Table table = Table.DELTA.get();
    String old = GCS.newKey("old");
    Path file = Cloud.keyFile(old);
    Definition sample =
        table
            .sample("config-samples/delta-gcs", "gs://my_lake/delta")
            .source("gcs.endpoint", GCS.endpoint())
            .source("gcs.keyFile", file.toString());
    try (Mirror mirror = Cloud.pinot().create(sample)) {
      mirror.sync();
      GCS.revoke("old");
      Cloud.assertSyncFails(mirror, "access was denied");
      Cloud.write(file, old.substring(0, old.length() / 2));
      Cloud.assertSyncFails(mirror, "key is damaged");
      mirror.assertHolds(table.rows());

      Cloud.write(file, GCS.newKey("new"));
      assertThat(GCS.readersDuring(mirror::sync)).containsOnly("new");
      Cloud.assertNoTraceOf(Json.parse(old).get("private_key").asText().lines().toList().get(2));
    }
  }

  private static Definition definition(Table table) {
    return table.at("gs://my_lake/" + table.format()).source("gcs.endpoint", GCS.endpoint());
  }
}
