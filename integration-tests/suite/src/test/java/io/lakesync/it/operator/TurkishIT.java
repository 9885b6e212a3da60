package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.StartsEarly;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.it.sources.IcebergSource;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * The cluster and the commands in Turkish, where "I" and "i" are not each other's case. Pinot's own
 * reload, MIN and DISTINCT fail there, so no other test has that locale.
 */
@StartsEarly
class TurkishIT {
  private static final Map<String, String> TURKISH =
      Map.of("JAVA_OPTS", "-Duser.language=tr -Duser.country=TR");
  private static final String ROWS =
      "SELECT id AS ID, 1L AS ts, 'Iıİi' || id AS title, CAST(id / 4 AS DECIMAL(9,2)) AS price,"
          + " TIMESTAMP'2024-03-10 02:30:00.123' AS time, INT(id % 2) AS kind FROM range(6)";

  @Test
  void everyFormatIsDeclaredMirroredAndVerified() {
    DeltaSource delta =
        DeltaSource.local()
            .create(
                "PARTITIONED BY (kind) TBLPROPERTIES (delta.enableDeletionVectors = true,"
                    + " delta.columnMapping.mode = 'id')",
                ROWS)
            .sql("DELETE FROM $T WHERE id = 3");
    IcebergSource iceberg =
        IcebergSource.local()
            .create(
                "PARTITIONED BY (kind) TBLPROPERTIES (" + IcebergSource.MERGE_ON_READ + ")", ROWS)
            .sql("DELETE FROM $T WHERE id = 3");
    HudiSource hudi =
        HudiSource.local(Spark.HUDI_1_2)
            .create(
                "id LONG, ts LONG, title STRING, price DECIMAL(9,2), time TIMESTAMP, kind INT",
                "kind",
                HudiSource.MERGE_ON_READ,
                HudiSource.KEYED)
            .sql("INSERT INTO $t " + ROWS, "UPDATE $t SET price = 7.25 WHERE id = 3");

    try (Sandbox sandbox = Sandbox.start("1g", TURKISH, "--port", "0")) {
      assertMirrors(sandbox, "ICEBERG", iceberg.uri(), iceberg.rows());
      assertMirrors(sandbox, "HUDI", hudi.uri, hudi.rows().keep(c -> !c.startsWith("_hoodie")));
      assertMirrors(sandbox, "DELTA", delta.uri(), delta.rows());

      Mirror mirror = sandbox.pinot().mirror("DELTA").edit(table -> retype(table, delta.uri()));
      run(sandbox, "plan", "DELTA");
      run(sandbox, "sync", "DELTA");
      mirror.assertHolds(delta.query("SELECT * FROM $T WHERE id IN (1, 2)"));
      run(sandbox, "verify", "DELTA");
      assertThat(run(sandbox, "status")).containsPattern("HUDI +current");
    }
  }

  private static void assertMirrors(Sandbox sandbox, String name, String uri, Rows rows) {
    run(sandbox, "init", uri, "--name", name, "--set=schedule=");
    Mirror mirror = sandbox.pinot().mirror(name).sync();
    mirror.assertHolds(rows);
    mirror.assertVerifies();
  }

  /** Keys, keywords and column names in the other case. */
  private static void retype(TableDefinition table, String uri) {
    table.entry().removeAll();
    table
        .set("DELTA.INGESTION.TABLE.URI", uri)
        .set("LAKESYNC.FILTER", "id in (1, 2) and TITLE is not null and Title like 'I%'");
  }

  private static String run(Sandbox sandbox, String... arguments) {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addAll(List.of("--controller", sandbox.pinot().url()));
    ChildProcess.Outcome outcome =
        Cli.start(Checkout.folder("cli"), "512m", TURKISH, command).outcome();
    assertThat(outcome.exit()).as("%s", outcome).isZero();
    return outcome.out();
  }
}
