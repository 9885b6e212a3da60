package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** A table with a type that LakeSync does not know can be mirrored around that type. */
@ResourceLock(Locks.SHARED_CLUSTER)
class UnreadableColumnsIT {
  @Test
  void aReadableSiblingIsMirroredAndStatusAdvisesOnlyReadableColumns() throws IOException {
    DeltaSource source =
        DeltaSource.local()
            .create(
                "SELECT id, 1S AS odd, named_struct('odd', 1S) AS holder, 'a' AS note,"
                    + " array(named_struct('odd', 1S, 'n', id * 2)) AS items FROM range(0, 4, 1,"
                    + " 1)");
    Rows expected = source.query("SELECT id, items[0].n AS n FROM $T WHERE items[0].n > 0");
    // No writer has a type that LakeSync lacks, so the shorts are given one in the log.
    Path log = Path.of(source.uri(), "_delta_log");
    Path commit = log.resolve("00000000000000000000.json");
    Files.writeString(commit, Files.readString(commit).replace("\"short", "\"hologram"));
    Files.deleteIfExists(log.resolve(".00000000000000000000.json.crc"));
    Files.deleteIfExists(log.resolve("00000000000000000000.crc"));
    TableDefinition definition =
        source
            .definition(expected)
            .set("lakesync.column.n", "items[0].n")
            .set("lakesync.filter", "items[0].n > 0");

    try (Mirror mirror = Sandbox.shared().pinot().create(definition)) {
      mirror.sync().assertHolds(expected);
      mirror.assertVerifies();
      assertThat(Health.of(mirror).notices().get("UNMIRRORED_COLUMNS")).contains("lacks: note.");
    }
  }
}
