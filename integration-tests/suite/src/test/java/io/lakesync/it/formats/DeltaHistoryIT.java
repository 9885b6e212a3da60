package io.lakesync.it.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.LogTailCheck;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.MaskedName;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.QueryWatcher;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

@ResourceLock(Locks.SHARED_CLUSTER)
class DeltaHistoryIT {
  private static final List<String> SUMMED = List.of("id", "amount", "weight");
  private static final String FIRST_COMMIT = "_delta_log/00000000000000000000.json";

  private final Pinot pinot = Sandbox.shared().pinot();
  private final DeltaSource source = DeltaSource.local();

  /** Every change touches both regions, and so several segments and both minions. */
  @Test
  void pinotEqualsSparkAfterEveryKindOfChangeAndNoQuerySeesAnythingBetween() {
    Rows first = source.create("PARTITIONED BY (region)", orders(0, 20)).rows();
    TableDefinition definition =
        source
            .definition(first)
            .set("tableMaxNumTasks", "2")
            .set("lakesync.segment.targetSize", "2KB");
    try (Mirror mirror = pinot.create(definition).sync();
        QueryWatcher watcher = mirror.watch(SUMMED.toArray(String[]::new))) {
      watcher.allow(first);
      mirror.assertHolds(first);
      assertThat(mirror.dataSegments()).hasSizeGreaterThan(1);
      List<MaskedName> masked = new ArrayList<>();
      LogTailCheck tail = new LogTailCheck();
      tail.follow("delta", source.uri());
      changes()
          .forEach(
              (name, change) -> {
                change.run();
                assertThat(tail.follow("delta", source.uri()))
                    .as("the log's tail tells of: " + name)
                    .isEqualTo(!name.startsWith("vacuum") && !name.startsWith("drop"));
                Rows expected = source.rows();
                watcher.allow(expected);
                mirror.sync();
                masked.addAll(mirror.maskedSegments());
                assertThat(mirror.rows(expected.columns())).as(name).isEqualTo(expected);
                assertThat(mirror.checksum(SUMMED))
                    .as(name)
                    .isEqualTo(Checksum.of(expected, SUMMED));
              });
      watcher.assertSawOnlyWholeVersions();
      assertThat(masked.isEmpty()).as("no mask was used").isNotEqualTo(PinotHome.sandboxHasMasks());
    }
  }

  @Test
  void aRunWithNothingNewStartsNoTaskAndAnAppendLeavesTheDataSegmentsAlone() throws IOException {
    Rows first = source.create(orders(0, 20)).rows();
    try (Mirror mirror = pinot.create(source.definition(first)).sync()) {
      Set<String> live = mirror.liveSegments();
      Set<String> data = mirror.dataSegments();
      long before = mirror.status().get("now").asLong();
      Eventually.holds(
          "a run finds nothing new",
          () -> {
            assertThat(mirror.trigger()).isEmpty();
            return mirror.status().get("currentAsOf").asLong() >= before;
          });
      assertThat(mirror.liveSegments()).isEqualTo(live);

      source.sql("INSERT INTO $T " + orders(20, 25));
      assertThat(mirror.trigger()).isPresent();
      mirror.sync().assertHolds(source.rows());
      assertThat(data).hasSize(1);
      assertThat(mirror.dataSegments()).containsAll(data).hasSize(2);

      source.sql("INSERT INTO $T " + orders(25, 30));
      mirror.sync().assertHolds(source.rows());
      assertThat(Files.readAllLines(Sandbox.shared().log(), ISO_8859_1))
          .filteredOn(line -> line.contains(mirror.name() + "_OFFLINE: opened swap"))
          .last(STRING)
          .contains("planned from the log's tail");
    }
  }

  private Map<String, Runnable> changes() {
    Map<String, Runnable> changes = new LinkedHashMap<>();
    changes.put("append", () -> source.sql("INSERT INTO $T " + orders(20, 30)));
    changes.put(
        "update", () -> source.sql("UPDATE $T SET amount = amount + 1000 WHERE id % 3 = 0"));
    changes.put("delete", this::deleteByRewriting);
    changes.put("delete with deletion vectors", this::deleteByVector);
    changes.put("merge", this::merge);
    changes.put("optimize", this::optimize);
    changes.put("overwrite", () -> source.sql("INSERT OVERWRITE $T " + orders(100, 111)));
    changes.put("restore", () -> source.sql("RESTORE TABLE $T TO VERSION AS OF 5"));
    changes.put("delete all", () -> source.sql("DELETE FROM $T"));
    changes.put("vacuum and clean the log", this::vacuum);
    changes.put("drop and create", this::createAgain);
    return changes;
  }

  private void deleteByRewriting() {
    source.sql("DELETE FROM $T WHERE id IN (1, 2)");
    assertThat(source.files()).noneMatch(file -> file.contains("deletion_vector"));
  }

  private void deleteByVector() {
    source.sql(
        "ALTER TABLE $T SET TBLPROPERTIES (delta.enableDeletionVectors = true)",
        "DELETE FROM $T WHERE id IN (4, 7, 21)");
    assertThat(source.files()).anyMatch(file -> file.contains("deletion_vector"));
  }

  private void merge() {
    source.sql(
        "MERGE INTO $T t USING ("
            + orders(26, 34)
            + ") s ON t.id = s.id"
            + " WHEN MATCHED AND s.id = 27 THEN DELETE"
            + " WHEN MATCHED THEN UPDATE SET amount = NULL, weight = 0.25"
            + " WHEN NOT MATCHED THEN INSERT *");
  }

  private void optimize() {
    int files = source.files().size();
    source.sql("OPTIMIZE $T");
    assertThat(source.files()).hasSizeGreaterThan(files);
  }

  /** The version that the mirror shows leaves the log, and so do all before it. */
  private void vacuum() {
    source.sql("INSERT INTO $T " + orders(200, 207), "VACUUM $T RETAIN 0 HOURS");
    source.checkpointAndCleanLog(1000);
    assertThat(source.files()).doesNotContain(FIRST_COMMIT);
    assertThat(source.files()).filteredOn(file -> file.matches("region=.*parquet")).hasSize(2);
  }

  private void createAgain() {
    Path root = Path.of(source.uri());
    Unchecked.run(() -> Files.move(root, Checkout.folder("dropped").resolve("table")));
    source.create("PARTITIONED BY (region)", orders(300, 309));
  }

  private static String orders(int from, int to) {
    return "SELECT id, IF(id % 5 = 0, NULL, id * 7) AS amount,"
        + " IF(id % 4 = 1, NULL, double(id / 2)) AS weight,"
        + " IF(id % 2 = 0, 'north', 'south') AS region"
        + " FROM range("
        + from
        + ", "
        + to
        + ")";
  }
}
