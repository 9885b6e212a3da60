package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.parallel.ResourceLock;

/** What {@code plan}, {@code status} and the page say about a mirror whose servers have masks. */
@EnabledIf("io.lakesync.testing.PinotHome#sandboxHasMasks")
@ResourceLock(Locks.SHARED_CLUSTER)
class MaskStatusIT {
  private final Pinot pinot = Sandbox.shared().pinot();
  private final KernelTable source = new KernelTable();

  @Test
  void masksAreCountedApartFromBuildsAndDrops() throws Exception {
    DataFile file = source.append(1, 100).get(0);
    try (Mirror mirror = pinot.create(source.definition()).sync();
        Browser browser = new Browser()) {
      long baseBytes = ask(mirror, "plan").at("/keep/bytes").asLong();
      source.commit(List.of(file.without(1).without(2)), List.of(file));

      assertThat(Cli.run(pinot, "plan", mirror.name()).out())
          .containsPattern("Build +0 segments")
          .containsPattern("Mask +some rows of 1 segment, 100 rows")
          .containsPattern("Drop +0 segments");

      mirror.sync();
      assertThat(Cli.run(pinot, "status", mirror.name()).out())
          .containsPattern(mirror.name() + " +current")
          .containsPattern("Masked +2 rows in 1 segment; the oldest must be erased within 23 h");
      JsonNode kept = ask(mirror, "plan").get("keep");
      assertThat(kept.get("rows").asLong()).isEqualTo(98);
      assertThat(kept.get("bytes").asLong()).isGreaterThan(baseBytes);

      Eventually.holds(
          "both are noted", () -> ask(mirror, "history").at("/swaps/count").asInt() == 2);
      JsonNode swaps = ask(mirror, "history").get("swaps");
      assertThat(swaps.get("rows").asLong()).isEqualTo(100);
      assertThat(swaps.get("bytes").asLong()).isEqualTo(baseBytes);
      assertThat(List.of("built", "dropped", "masked", "maskedRows"))
          .map(field -> swaps.at("/recent/0/" + field).asInt(-1))
          .containsExactly(0, 0, 1, 2);

      browser.open(pinot.url() + "/lakesync.html");
      browser.awaitText("Updated");
      browser.evaluate("document.querySelectorAll('details').forEach(card => card.open = true)");
      browser.photograph();
      assertThat(browser.text())
          .contains("Masks are on", "Masked: 2 rows in 1 segment.", "within 23 h");

      mirror.edit(table -> table.set("lakesync.masks", "false"));
      assertThat(Health.of(mirror).state()).isEqualTo("BEHIND");
      assertThat(Health.of(mirror.sync()).json().at("/masks/segments").asInt(-1)).isZero();
    }
  }

  @Test
  void aFailedCompactionShowsItsErrorBesideTheOverdueErasure() throws Exception {
    DataFile file = source.append(1, 100).get(0);
    try (Mirror mirror = pinot.create(source.definition()).sync()) {
      source.commit(List.of(file.without(1)), List.of(file));
      mirror.sync();
      Path aside = Files.move(source.path(file), source.path(file).resolveSibling("aside"));
      mirror.edit(table -> table.set("lakesync.eraseWithin", "10s"));

      Eventually.holds(
          "it has both problems",
          () ->
              Health.of(mirror)
                  .problems()
                  .keySet()
                  .equals(Set.of("RUN_FAILED", "ERASURE_OVERDUE")));
      Health failing = Health.of(mirror);
      assertThat(failing.state()).isEqualTo("FAILING");
      assertThat(failing.problems().get("RUN_FAILED")).contains(file.name());

      // The compaction's swap is still open, and its failure is older than this sync.
      assertThat(mirror.status().hasNonNull("swap")).isTrue();
      Files.move(aside, source.path(file));
      source.append(1, 10);
      ChildProcess.Outcome sync = Cli.run(pinot, "sync", mirror.name());

      assertThat(sync.exit()).as(sync.err()).isZero();
      assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
      assertThat(Health.of(mirror).state()).isEqualTo("CURRENT");
    }
  }

  private JsonNode ask(Mirror mirror, String endpoint) {
    return pinot.get("/lakesync/tables/" + mirror.name() + "/" + endpoint);
  }
}
