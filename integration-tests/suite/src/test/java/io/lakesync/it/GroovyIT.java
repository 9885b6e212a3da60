package io.lakesync.it;

import io.lakesync.it.rig.Rig;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.testing.Definition;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Rows;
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
    Definition definition = source.definition(expected);
    definition
        .field("made")
        .put("transformFunction", "Groovy({address.city + '/' + id}, address, id)");
    try (Mirror mirror = Rig.shared().pinot().create(definition)) {
      mirror.sync().assertHolds(expected);
    }
  }
}
