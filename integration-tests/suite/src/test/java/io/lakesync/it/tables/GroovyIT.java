package io.lakesync.it.tables;

import io.lakesync.it.clusters.RestartableCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Rows;
import io.lakesync.testing.TableDefinition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * {@link TransformsIT} has the refusal where the controller forbids Groovy, as it does by default.
 */
@ResourceLock(Locks.RESTARTABLE_CLUSTER)
class GroovyIT {
  @Test
  void groovyRunsWhereTheControllerAllowsIt() {
    DeltaSource source =
        DeltaSource.local()
            .create("SELECT id, named_struct('city', 'c' || id) AS address FROM range(6)");
    Rows expected = source.query("SELECT address.city || '/' || id AS made FROM $T");
    TableDefinition definition = source.definition(expected);
    definition
        .field("made")
        .put("transformFunction", "Groovy({address.city + '/' + id}, address, id)");
    try (Mirror mirror = RestartableCluster.shared().pinot().create(definition)) {
      mirror.sync().assertHolds(expected);
    }
  }
}
