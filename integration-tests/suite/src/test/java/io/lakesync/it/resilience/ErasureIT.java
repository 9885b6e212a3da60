package io.lakesync.it.resilience;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.clusters.RestartableCluster;
import io.lakesync.it.clusters.ValueSearch;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.TableDefinition;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** A row that the source deletes leaves Pinot's disks too. {@code MasksIT} has the masked row. */
@ResourceLock(Locks.RESTARTABLE_CLUSTER)
class ErasureIT {
  private static final String VALUE = "erase-me-" + UUID.randomUUID();

  private final RestartableCluster cluster = RestartableCluster.shared();
  private final KernelTable source = new KernelTable();

  @Test
  void aDeletedValueIsSoonNowhereWithNoFurtherCommitOrRun() {
    DataFile file = source.write(100, id -> id == 50 ? VALUE : "note " + id);
    source.commit(List.of(file), List.of());
    TableDefinition definition =
        source.definition().column("note", "STRING").set("lakesync.masks", "false");
    try (Mirror mirror = cluster.pinot().create(definition).syncUntilIdle()) {
      assertThat(ValueSearch.filesHolding(cluster.dir(), VALUE))
          .anyMatch(path -> path.startsWith("deep.store"))
          .anyMatch(path -> path.startsWith("core/server-1"));

      source.commit(List.of(file.withoutEvery(50)), List.of(file));
      Eventually.holds("a run starts a job", () -> mirror.trigger().isPresent());
      MirrorInternals internals = new MirrorInternals(mirror);
      Eventually.holds(
          "the change is mirrored and cleaned up after",
          () ->
              mirror.checksum(KernelTable.SUMMED).equals(source.checksum())
                  && internals.lineage().isEmpty());

      assertThat(ValueSearch.filesHolding(cluster.dir(), VALUE)).isEmpty();
    }
  }
}
