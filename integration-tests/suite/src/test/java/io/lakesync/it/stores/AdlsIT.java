package io.lakesync.it.stores;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.TableDefinition;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Azurite has Azure's Blob endpoint only, so this account has no hierarchical namespace. */
@ResourceLock(Locks.CLOUD_CLUSTER)
@Tag("extended")
class AdlsIT {
  private static final String HIERARCHY = "fs.azure.account.hns.enabled";

  @AutoClose private static Azurite azurite;
  private static String container;

  @BeforeAll
  static void upload() {
    Emulators.requireInstalled();
    azurite = new Azurite();
    container = azurite.createContainer("tables");
    PortableTable.DELTA.get().copy((path, content) -> azurite.put("tables/delta/" + path, content));
    PortableTable.HUDI.get().copy((path, content) -> azurite.put("tables/hudi/" + path, content));
  }

  @Test
  void aWrongAccountKeyIsAPlainErrorUntilItsFileIsRotated() {
    PortableTable table = PortableTable.DELTA.get();
    Path file = CloudCluster.keyFile(azurite.firstKey);
    TableDefinition sample =
        table
            .sample("config-samples/delta-adls", container + "/delta")
            .set(HIERARCHY, "false")
            .source("adls.accountKeyFile", file.toString());
    try (Mirror mirror = CloudCluster.pinot().create(sample);
        Mirror keyless = CloudCluster.pinot().create(definition(table))) {
      mirror.sync();
      CloudCluster.assertSyncFails(keyless, "no usable Azure credentials", "adls.accountKeyFile");
      CloudCluster.write(file, Azurite.newKey());
      // Azurite goes on to try a wrong signature as a token, and calls that a bad request.
      CloudCluster.assertSyncFails(mirror, "Azure answered 400");
      CloudCluster.write(file, azurite.secondKey);
      mirror.sync().assertHolds(table.rows());
      CloudCluster.assertNoTraceOf(azurite.firstKey);
    }
  }

  @Test
  void aSasTokenThatMayReadAndListIsEnough() {
    PortableTable table = PortableTable.HUDI.get();
    String tooWeak = azurite.sasToken("l");
    Path file = CloudCluster.keyFile(tooWeak);
    try (Mirror mirror =
        CloudCluster.pinot()
            .create(definition(table).source("adls.sasTokenFile", file.toString()))) {
      CloudCluster.assertSyncFails(mirror, "access was denied");
      CloudCluster.write(file, "?" + azurite.sasToken("rl"));
      mirror.sync().assertHolds(table.rows());
      CloudCluster.assertNoTraceOf(tooWeak.replaceFirst(".*sig=", ""));
    }
  }

  @Test
  void anApplicationSignsInWithItsSecret() {
    PortableTable table = PortableTable.DELTA.get();
    Path file = CloudCluster.keyFile("not~the~secret");
    TableDefinition definition =
        definition(table)
            .source("adls.clientSecretFile", file.toString())
            .set("fs.azure.account.oauth2.client.id", "application")
            .set("fs.azure.account.oauth2.client.endpoint", azurite.tokenEndpoint());
    try (Mirror mirror = CloudCluster.pinot().create(definition)) {
      CloudCluster.assertSyncFails(mirror, "Microsoft Entra gave no token (401)");
      CloudCluster.write(file, azurite.clientSecret);
      mirror.sync().assertHolds(table.rows());
      CloudCluster.assertNoTraceOf("not~the~secret");
      CloudCluster.assertNoTraceOf(azurite.clientSecret);
    }
  }

  @Test
  void aWasbsPathIsReadFromTheBlobEndpoint() {
    PortableTable table = PortableTable.DELTA.get();
    TableDefinition definition =
        table
            .at(container.replace("abfss:", "wasbs:") + "/delta")
            .source("adls.accountKeyFile", CloudCluster.keyFile(azurite.secondKey).toString());
    try (Mirror mirror = CloudCluster.pinot().create(definition)) {
      mirror.sync().assertHolds(table.rows());
    }
  }

  private static TableDefinition definition(PortableTable table) {
    return table.at(container + "/" + table.format()).set(HIERARCHY, "false");
  }
}
