package io.lakesync.it.stores;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.TableDefinition;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Whose keys read a table on S3. */
@ResourceLock(Locks.CLOUD_CLUSTER)
@Tag("extended")
class AwsIdentityIT {
  private static final String ROLE = "fs.s3a.assumed.role.";

  private final S3Server s3 = S3Server.shared();
  private final PortableTable table = PortableTable.DELTA.get();
  private final String uri = s3.newBucket() + "/orders";
  private final S3Server.Account account = s3.newAccount();
  private final String role = CloudCluster.STS.newRole(account);
  @AutoClose private final S3Front front = s3.front();

  @BeforeEach
  void upload() {
    s3.upload(table.folder(), uri);
  }

  @Test
  void theMachinesWebIdentityReadsOneTableAndAssumesARoleForAnother() {
    TableDefinition withRole =
        table
            .sample("config-samples/delta-s3-role", uri)
            .s3(front)
            .source("s3.role.arn", role)
            .set(ROLE + "external.id", "tenant-7");
    try (Mirror plain = CloudCluster.pinot().create(definition());
        Mirror assumed = CloudCluster.pinot().create(withRole)) {
      assertSyncsAs(plain, S3Server.MACHINE);
      assertSyncsAs(assumed, account);
      assertThat(CloudCluster.STS.callsFor(role))
          .containsExactly(
              new Sts.Call(role, S3Server.MACHINE.accessKey(), S3Server.REGION, "tenant-7"));
      CloudCluster.assertNoTraceOf(account.secretKey());
    }
  }

  @Test
  void starTreesConfigForARoleWorksAsItStands() {
    TableDefinition definition =
        definition()
            .source("fs", "S3")
            .source("s3.role.arn", role)
            .set("delta.ingestion.useDeltaKernel", "true")
            .set(ROLE + "arn", role)
            .set(ROLE + "sts.endpoint", CloudCluster.STS.url())
            .set(ROLE + "sts.endpoint.region", "us-west-2")
            .set(
                "fs.s3a.aws.credentials.provider",
                "ai.startree.connectors.auth.AssumedRoleCredentialsProvider")
            .set(
                ROLE + "credentials.provider",
                "com.amazonaws.auth.InstanceProfileCredentialsProvider");
    try (Mirror mirror = CloudCluster.pinot().create(definition)) {
      assertSyncsAs(mirror, account);
      assertThat(CloudCluster.STS.callsFor(role))
          .containsExactly(new Sts.Call(role, Sts.CONTAINER_KEY, "us-west-2", ""));
    }
  }

  @Test
  void aRoleThatCannotBeHadIsAPlainError() {
    try (Mirror mirror =
        CloudCluster.pinot().create(definition().source("s3.role.arn", role + "-gone"))) {
      CloudCluster.assertSyncFails(mirror, "STS did not grant the role (403 AccessDenied)");
      S3Front closed = s3.front();
      closed.close();
      mirror.edit(table -> table.set(ROLE + "sts.endpoint", closed.endpoint()));
      CloudCluster.assertSyncFails(mirror, "STS does not answer (Connection refused)");
      assertThat(front.requests()).isEmpty();
    }
  }

  @Test
  void rotatedKeyFilesTakeEffectOnTheNextRun() {
    Path access = CloudCluster.keyFile(account.accessKey());
    Path secret = CloudCluster.keyFile(account.secretKey());
    TableDefinition definition =
        definition()
            .source("s3.accessKeyFile", access.toString())
            .source("s3.secretKeyFile", secret.toString());
    try (Mirror mirror = CloudCluster.pinot().create(definition)) {
      assertSyncsAs(mirror, account);
      S3Server.Account next = s3.newAccount();
      CloudCluster.write(access, next.accessKey());
      CloudCluster.write(secret, next.secretKey());
      assertSyncsAs(mirror, next);
    }
  }

  @Test
  void theComposeFilesSampleSyncs() {
    s3.upload(Checkout.ROOT.resolve("docker/sample/orders"), uri + "-sample");
    TableDefinition sample =
        table
            .sample("docker/sample", uri + "-sample")
            .s3(front)
            .source(
                "s3.accessKeyFile", CloudCluster.keyFile(S3Server.READER.accessKey()).toString())
            .source(
                "s3.secretKeyFile", CloudCluster.keyFile(S3Server.READER.secretKey()).toString());
    try (Mirror mirror = CloudCluster.pinot().create(sample)) {
      assertThat(mirror.sync().select("id, status, region", "ORDER BY id"))
          .map(row -> row.get(0).asText() + " " + row.get(1).asText() + " " + row.get(2).asText())
          .containsExactly("1 placed north", "2 paid north", "3 shipped south");
    }
  }

  private TableDefinition definition() {
    return table.at(uri).s3(front);
  }

  private void assertSyncsAs(Mirror mirror, S3Server.Account reader) {
    assertThat(front.during(mirror::sync))
        .map(S3Request::accessKey)
        .containsOnly(reader.accessKey());
    mirror.assertHolds(table.rows());
  }
}
