package io.lakesync.it.operator;

import static io.lakesync.it.sources.IcebergSource.orders;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.IcebergSource;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.it.sources.RestCatalogServer;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** {@code lakesync init --all}, against Pinot. */
@ResourceLock(Locks.SHARED_CLUSTER)
@Tag("extended")
class InitAllIT {
  private final Pinot pinot = Sandbox.shared().pinot();

  @Test
  void aFoldersTablesAreMirroredButForTheOneThatIsRefused() throws IOException {
    Path lake = Checkout.folder("lake");
    Files.createDirectories(lake.resolve("broken/_delta_log"));
    KernelTable delta = new KernelTable();
    Files.createSymbolicLink(
        lake.resolve("new"), delta.path(delta.append(1, 5).get(0)).getParent());
    KernelTable old = new KernelTable();
    Files.createSymbolicLink(lake.resolve("old"), old.path(old.append(1, 1).get(0)).getParent());

    try (Mirror earlier = pinot.create(old.definition(lake + "/old/"))) {
      ChildProcess.Outcome init =
          Cli.run(pinot, "init", lake.toString(), "--all", "--prefix=lake_", "--set=schedule=");
      assertThat(init.out())
          .as(init.err())
          .contains(
              "failed    broken: Cannot read the Delta table",
              "created   new: delta, as lake_new",
              "existing  old: already mirrored as " + earlier.name(),
              "In all: 1 created, 1 existing, 1 failed.");
      try (Mirror created = pinot.mirror("lake_new")) {
        assertThat(init.exit()).isOne();
        assertThat(created.sync().checksum(KernelTable.SUMMED)).isEqualTo(delta.checksum());
      }
    }
  }

  @Test
  void aRestNamespacesTablesAreMirroredOnce() throws IOException {
    try (RestCatalogServer catalog = new RestCatalogServer()) {
      IcebergSource orders = catalog.source("shop.eu.orders").create("", orders(0, 3));
      IcebergSource returns = catalog.source("shop.eu.returns").create("", orders(3, 5));
      Path token = Files.writeString(Checkout.folder("keys").resolve("token"), catalog.token);
      String[] command = {
        "init",
        "shop.eu",
        "--all",
        "--prefix=eu_",
        "--set=catalog.uri=" + catalog.uri(),
        "--set=catalog.tokenFile=" + token,
        "--set=schedule="
      };

      ChildProcess.Outcome first = Cli.run(pinot, command);
      assertThat(first.exit()).as(first.out() + first.err()).isZero();
      try (Mirror one = pinot.mirror("eu_orders");
          Mirror other = pinot.mirror("eu_returns")) {
        ChildProcess.Outcome second = Cli.run(pinot, command);
        assertThat(second.exit()).isZero();
        assertThat(second.out()).endsWith("In all: 2 existing.");
        one.sync().assertHolds(orders.rows());
        other.sync().assertHolds(returns.rows());
      }
    }
  }
}
