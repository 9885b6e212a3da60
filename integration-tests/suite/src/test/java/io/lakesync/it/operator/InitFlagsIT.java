package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Pinot takes what the flags of {@code lakesync init} write, and the mirror has the right rows. */
@ResourceLock(Locks.SHARED_CLUSTER)
@Tag("extended")
class InitFlagsIT {
  private static final String ORDERS =
      """
      SELECT /*+ COALESCE(1) */ id, id % 20 AS customer_id, 'secret' AS card,
        date_add(DATE '2024-01-01', CAST(id AS INT)) AS placed, 'note ' || id AS note,
        named_struct('city', 'city ' || id % 4, 'zip code', id) AS address,
        array('all', 'tag ' || id % 2) AS tags, map('colour', 'c' || id % 5) AS attributes,
        array(named_struct('unit price', 1), named_struct('unit price', 2)) AS items
      FROM range(200)
      """;

  private final Pinot pinot = Sandbox.shared().pinot();

  @Test
  void aTableIsReshapedAndTuned() {
    DeltaSource orders =
        DeltaSource.local().create("TBLPROPERTIES ('delta.columnMapping.mode' = 'name')", ORDERS);
    ChildProcess.Outcome init =
        Cli.run(
            pinot,
            "init",
            orders.uri(),
            "--name=flagged",
            "--exclude=CARD",
            "--flatten=address",
            "--unnest=items",
            "--multi-value=tags",
            "--index=address.city,tags:inverted,note:text",
            "--index=note:bloom",
            "--time-pruner",
            "--tenant=DefaultTenant",
            "--set=schedule=");
    assertThat(init.out())
        .as(init.err())
        .containsPattern("Sort +customer_id, because")
        .containsPattern("Time pruner +placed, because")
        .containsPattern("Replication +1, because the tenant DefaultTenant has one server")
        .contains(pinot.url() + "/lakesync.html");

    try (Mirror mirror = pinot.mirror("flagged").sync()) {
      assertThat(mirror.count("items_unit_price = 2")).isEqualTo(200);
      assertThat(mirror.count("address_city = 'city 1' AND address_zip_code < 8")).isEqualTo(4);
      assertThat(mirror.count("tags = 'tag 0'")).isEqualTo(200);
      assertThat(mirror.count("TEXT_MATCH(note, '17')")).isEqualTo(2);
      assertThat(mirror.count("JSON_MATCH(attributes, '\"$.colour\" = ''c3''')")).isEqualTo(80);
      assertThat(mirror.count("placed < '2024-01-05 12:00:00'")).isEqualTo(10);
      assertThat(pinot.get("/schemas/flagged").findValuesAsText("name")).doesNotContain("card");
    }
  }
}
