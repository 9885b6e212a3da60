package io.lakesync.it.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ResourceLock(Locks.SHARED_CLUSTER)
class DeltaFeaturesIT {
  private final Pinot pinot = Sandbox.shared().pinot();
  private final DeltaSource source = DeltaSource.local();

  @ParameterizedTest
  @ValueSource(strings = {"name", "id"})
  void underColumnMappingValuesFollowTheirColumnsThroughRenames(String mode) {
    source.create(
        "PARTITIONED BY (region) TBLPROPERTIES (delta.columnMapping.mode = '" + mode + "')",
        "SELECT id, 'was a' AS a, 'was b' AS b, 7 AS c, named_struct('x', id) AS nest,"
            + " IF(id = 0, NULL, 'a/b=c %41') AS region FROM range(3)");
    Rows before = source.rows();
    try (Mirror mirror = pinot.create(source.definition(before)).sync()) {
      mirror.assertHolds(before);
      source.sql(
          "ALTER TABLE $T RENAME COLUMN a TO unused",
          "ALTER TABLE $T RENAME COLUMN b TO a",
          "ALTER TABLE $T RENAME COLUMN nest.x TO y",
          "ALTER TABLE $T DROP COLUMN c",
          "ALTER TABLE $T ADD COLUMNS (b STRING, c INT)");
      Rows after = source.query("SELECT id, a, b, c, nest, region FROM $T");
      assertThat(after.column("c")).containsOnlyNulls();
      mirror.sync().assertHolds(after);
    }
  }

  @Test
  void filesFromBeforeATypeWasWidenedAreReadInTheWiderType() {
    source.create(
        "TBLPROPERTIES (delta.enableTypeWidening = true)",
        "SELECT -128Y AS tiny, named_struct('n', -32768S) AS nest, array(5Y) AS list");
    Rows before = source.rows();
    try (Mirror mirror = pinot.create(source.definition(before)).sync()) {
      source.sql(
          "ALTER TABLE $T ALTER COLUMN tiny TYPE INT",
          "ALTER TABLE $T ALTER COLUMN nest.n TYPE INT",
          "ALTER TABLE $T ALTER COLUMN list.element TYPE SHORT",
          "INSERT INTO $T VALUES (2147483647, named_struct('n', 70000), array(300S))");
      mirror.sync().assertHolds(source.rows());
    }
  }

  @Test
  void aPinnedMirrorGoesBackToItsVersionAndForwardWhenReleased() {
    Rows first = source.create(DeltaSource.ORDERS).rows();
    Rows second = source.sql("INSERT INTO $T VALUES (9, 9, 'west')").rows();
    try (Mirror mirror = pinot.create(source.definition(first)).sync()) {
      mirror.edit(table -> table.set("lakesync.snapshot", "0")).sync().assertHolds(first);
      mirror.edit(table -> table.entry().remove("lakesync.snapshot")).sync().assertHolds(second);
    }
  }
}
