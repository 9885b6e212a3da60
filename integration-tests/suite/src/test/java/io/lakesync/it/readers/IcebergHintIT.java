package io.lakesync.it.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

/** What it costs on S3 to see that a table's version hint is still to be trusted. */
class IcebergHintIT {
  @Test
  void oneListingThatLeavesOutTheManifestsFindsACatalogsCommit() {
    S3Server s3 = S3Server.shared();
    String uri = s3.newBucket() + "/orders";
    Schema schema = new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));
    String json =
        TableMetadataParser.toJson(
            TableMetadata.newTableMetadata(schema, PartitionSpec.unpartitioned(), uri, Map.of()));
    s3.put(uri + "/metadata/v1.metadata.json", json.getBytes(UTF_8));
    s3.put(uri + "/metadata/version-hint.text", "1".getBytes(UTF_8));

    try (S3Front front = s3.front();
        LakeTable table =
            LakeRows.format("iceberg").open(new Location(uri, front.options(S3Server.READER)))) {
      List<S3Request> idle = front.during(table::latest);
      assertThat(idle).hasSizeLessThanOrEqualTo(12);
      assertThat(idle.stream().filter(S3Request::listing).map(S3Request::key))
          .containsOnlyOnce("orders/metadata/000")
          .doesNotContain("orders/metadata/");

      String name = "00000-" + UUID.randomUUID() + ".metadata.json";
      String later =
          json.replaceFirst(
              "\"last-updated-ms\":\\d+",
              "\"last-updated-ms\":" + (System.currentTimeMillis() + 1));
      s3.put(uri + "/metadata/" + name, later.getBytes(UTF_8));
      assertThatThrownBy(table::latest).hasMessageContainingAll(name, "hint is stale");
    }
  }
}
