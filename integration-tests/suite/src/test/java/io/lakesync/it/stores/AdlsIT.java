package io.lakesync.it.stores;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.testing.Definition;
import io.lakesync.testing.Mirror;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Azurite has Azure's Blob endpoint only, so this account has no hierarchical namespace. */
@ResourceLock(Locks.CLOUD_CLUSTER)
class AdlsIT {
  private static final String HIERARCHY = "fs.azure.account.hns.enabled";

  @AutoClose private static Azurite azurite;
  private static String container;

  @BeforeAll
  static void upload() {
    Emulators.requireInstalled();
    azurite = new Azurite();
    container = azurite.createContainer("tables");
    Table.DELTA.get().copy((path, content) -> azurite.put("tables/delta/" + path, content));
    Table.HUDI.get().copy((path, content) -> azurite.put("tables/hudi/" + path, content));
  }

  @Test
  void aWrongAccountKeyIsAPlainErrorUntilItsFileIsRotated() {
    Table table = Table.DELTA.get();
    Path file = Cloud.keyFile(azurite.firstKey);
    Definition sample =
        table
            .sample("config-samples/delta-adls", container + "/delta")
            .set(HIERARCHY, "false")
            .source("adls.accountKeyFile", file.toString());
    try (Mirror mirror = Cloud.pinot().create(sample);
        Mirror keyless = Cloud.pinot().create(definition(table))) {
      mirror.sync();
      Cloud.assertSyncFails(keyless, "no usable Azure credentials", "adls.accountKeyFile");
      Cloud.write(file, Azurite.newKey());
      // Azurite goes on to try a wrong signature as a token, and calls that a bad request.
      Cloud.assertSyncFails(mirror, "Azure answered 400");
      Cloud.write(file, azurite.secondKey);
      mirror.sync().assertHolds(table.rows());
      Cloud.assertNoTraceOf(azurite.firstKey);
    }
  }

  @Test
  void aSasTokenThatMayReadAndListIsEnough() {
    Table table = Table.HUDI.get();
    String tooWeak = azurite.sasToken("l");
    Path file = Cloud.keyFile(tooWeak);
    try (Mirror mirror =
        Cloud.pinot().create(definition(table).source("adls.sasTokenFile", file.toString()))) {
      Cloud.assertSyncFails(mirror, "access was denied");
      Cloud.write(file, "?" + azurite.sasToken("rl"));
      mirror.sync().assertHolds(table.rows());
      Cloud.assertNoTraceOf(tooWeak.replaceFirst(".*sig=", ""));
    }
  }

  @Test
  void anApplicationSignsInWithItsSecret() {
    Table table = Table.DELTA.get();
    Path file = Cloud.keyFile("not~the~secret");
    Definition definition =
        definition(table)
            .source("adls.clientSecretFile", file.toString())
            .set("fs.azure.account.oauth2.client.id", "application")
            .set("fs.azure.account.oauth2.client.endpoint", azurite.tokenEndpoint());
    try (Mirror mirror = Cloud.pinot().create(definition)) {
      Cloud.assertSyncFails(mirror, "Microsoft Entra gave no token (401)");
      Cloud.write(file, azurite.clientSecret);
      mirror.sync().assertHolds(table.rows());
      Cloud.assertNoTraceOf("not~the~secret");
      Cloud.assertNoTraceOf(azurite.clientSecret);
    }
  }

  private static Definition definition(Table table) {
    return table.at(container + "/" + table.format()).set(HIERARCHY, "false");
  }
}
