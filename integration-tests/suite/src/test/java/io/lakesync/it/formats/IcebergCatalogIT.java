package io.lakesync.it.formats;

import static io.lakesync.it.sources.IcebergSource.orders;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.IcebergSource;
import io.lakesync.it.sources.LakeRows;
import io.lakesync.it.sources.RestCatalogServer;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.QueryWatcher;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

@ResourceLock(Locks.SHARED_CLUSTER)
class IcebergCatalogIT {
  private static final String NAME = "sales.orders";

  private final Sandbox sandbox = Sandbox.shared();
  @AutoClose private final RestCatalogServer catalog = new RestCatalogServer();
  private final IcebergSource source = catalog.source(NAME);
  private final Path secretFile = Checkout.folder("keys").resolve("secret");
  private final String wrongSecret = "wrong-" + UUID.randomUUID();

  @Test
  void aHistoryRunsThroughARestCatalogOnItsKeysAloneAndNoSecretShows() {
    source.create(
        "PARTITIONED BY (region) TBLPROPERTIES ('format-version' = 3, "
            + IcebergSource.MERGE_ON_READ
            + ")",
        orders(0, 20));
    writeSecret(catalog.clientSecret);
    try (Mirror mirror = sandbox.pinot().create(init()).sync();
        QueryWatcher watcher = mirror.watch("id", "amount")) {
      follow(mirror, watcher);
      assertThat(catalog.readers.during(mirror::sync)).as("an idle run").isEmpty();

      source.sql("INSERT INTO $T " + orders(20, 30), "UPDATE $T SET amount = 1 WHERE id % 3 = 0");
      follow(mirror, watcher);
      IcebergSource.deleteByKey(catalog.load(NAME), "south", 1, 3, 21);
      follow(mirror, watcher);

      writeSecret(wrongSecret);
      assertThat(mirror.syncError()).contains("no token was granted (401)", "clientSecretFile");
      mirror.edit(this::useToken);
      assertThat(mirror.syncError()).contains("denied access (401)");
      writeSecret(catalog.token);
      mirror.edit(table -> table.source("name", "sales.other"));
      assertThat(mirror.syncError()).contains("#sales.other", "404", "a table of that name");
      mirror.assertHolds(source.rows());

      mirror.edit(table -> table.source("name", NAME));
      source.sql("INSERT OVERWRITE $T " + orders(50, 55));
      follow(mirror, watcher);
      watcher.assertSawOnlyWholeVersions();
    }
    assertThat(catalog.readers.requests())
        .noneMatch(S3Request::writes)
        .map(S3Request::accessKey)
        .containsOnly(catalog.vended.accessKey());
    assertThat(sandbox.filesHolding("#sales.other")).contains(sandbox.log());
    String travelling = whatTravelsToAMinion();
    for (String secret :
        List.of(
            catalog.clientSecret,
            wrongSecret,
            catalog.token,
            catalog.vended.secretKey(),
            catalog.sessionToken)) {
      assertThat(sandbox.filesHolding(secret)).isEmpty();
      assertThat(travelling).doesNotContain(secret);
    }
  }

  private TableDefinition init() {
    Path folder = Checkout.folder("init");
    ChildProcess.Outcome init =
        Cli.run(
            "init",
            NAME,
            "--name=rest_orders",
            "--out=" + folder,
            "--set=catalog.uri=" + catalog.uri(),
            "--set=catalog.clientId=pinot",
            "--set=catalog.clientSecretFile=" + secretFile,
            "--set=lakesync.segment.targetSize=2KB",
            "--set=schedule=");
    assertThat(init.exit()).as(init.err()).isZero();
    assertThat(init.out()).contains("iceberg table at " + catalog.uri() + "#" + NAME);
    return TableDefinition.read(folder, "rest_orders");
  }

  private void useToken(TableDefinition table) {
    table
        .source("catalog.clientId", "")
        .source("catalog.clientSecretFile", "")
        .source("catalog.tokenFile", secretFile.toString());
  }

  private void follow(Mirror mirror, QueryWatcher watcher) {
    Rows expected = source.rows();
    watcher.allow(expected);
    mirror.sync().assertHolds(expected);
  }

  /** Stored plans are compressed, so a search of ZooKeeper's files cannot see into them. */
  private String whatTravelsToAMinion() {
    Map<String, String> options =
        Map.of(
            "lakesync.catalog.table",
            NAME,
            "lakesync.catalog.type",
            "rest",
            "lakesync.catalog.uri",
            catalog.uri(),
            "lakesync.catalog.token",
            catalog.token);
    try (LakeTable table = LakeRows.format("iceberg").open(new Location(NAME, options))) {
      Snapshot snapshot = table.latest();
      return snapshot + " " + LakeRows.slices(table, snapshot);
    }
  }

  private void writeSecret(String secret) {
    Unchecked.run(() -> Files.writeString(secretFile, secret + "\n"));
  }
}
