package io.lakesync.it.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** A sync of a Hudi table costs what changed, however large the table is. */
@ResourceLock(Locks.SHARED_CLUSTER)
class HudiRequestsIT {
  private static final int FILE_GROUPS = 25;

  @Test
  void anUpsertReadsOneFileGroupAndAnIdleRunAHandfulOfObjects() {
    HudiSource source =
        HudiSource.local(Spark.HUDI_1_2)
            .create(
                "id BIGINT, ts BIGINT, shard INT",
                "shard",
                HudiSource.MERGE_ON_READ,
                HudiSource.KEYED)
            .with(
                List.of(HudiSource.BULK_INSERT),
                "INSERT INTO $t SELECT id, 1L, INT(id %% %s) FROM range(300)"
                    .formatted(FILE_GROUPS));
    // Spark takes far longer to write to the S3 server than a copy does.
    S3Server s3 = S3Server.shared();
    String uri = s3.newBucket() + "/wide";
    List<String> copied = copy(source, uri, List.of());
    Rows before = rows(source);
    try (S3Front front = s3.front();
        Mirror mirror =
            Sandbox.shared()
                .pinot()
                .create(
                    TableDefinition.of("hudi", uri, before.columns())
                        .s3(front, S3Server.READER)
                        .set("lakesync.segment.targetSize", "1KB"))) {
      Set<String> segments = mirror.sync().dataSegments();
      assertThat(segments).hasSize(FILE_GROUPS);

      source.sql("INSERT INTO $t VALUES (207, 2, 7)");
      copy(source, uri, copied);
      assertThat(front.during(mirror::sync))
          .filteredOn(request -> !request.listing() && !request.key().contains(".hoodie"))
          .map(S3Request::key)
          .allMatch(key -> key.startsWith("wide/shard=7/"))
          .anyMatch(key -> key.endsWith(".parquet"))
          .anyMatch(key -> key.contains(".log."));
      mirror.assertHolds(rows(source));
      assertThat(mirror.dataSegments()).filteredOn(segments::contains).hasSize(FILE_GROUPS - 1);

      List<S3Request> idle = front.during(() -> assertThat(mirror.trigger()).isEmpty());
      assertThat(idle).hasSizeBetween(1, 6).allMatch(request -> request.key().contains(".hoodie"));
    }
  }

  private static Rows rows(HudiSource source) {
    return source.query("SELECT id, ts, shard FROM $t");
  }

  private static List<String> copy(HudiSource source, String uri, List<String> copied) {
    List<String> files = source.files();
    files.stream()
        .filter(file -> !copied.contains(file) && !file.endsWith(".crc"))
        .forEach(
            file ->
                S3Server.shared()
                    .put(
                        uri + "/" + file,
                        Unchecked.get(() -> Files.readAllBytes(source.folder().resolve(file)))));
    return files;
  }
}
