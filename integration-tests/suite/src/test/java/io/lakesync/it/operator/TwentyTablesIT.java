package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * A folder of tables, managed with {@code lakesync} commands alone. It has two tables, or as many
 * as {@code LAKESYNC_TABLES} says.
 */
@ResourceLock(Locks.SHARED_CLUSTER)
@Tag("extended")
class TwentyTablesIT {
  private static final int TABLES =
      Integer.parseInt(System.getenv().getOrDefault("LAKESYNC_TABLES", "2"));

  /** No file has the address, so its JSON index has only nulls to index. */
  private static final StructType COLUMNS =
      KernelTable.COLUMNS.add("address", new StructType().add("city", StringType.STRING));

  private final Pinot pinot = Sandbox.shared().pinot();
  private final Path lake = Checkout.folder("lake");
  private final String files = Checkout.folder("mirrors").toString();
  private final Map<String, KernelTable> sourceByMirror = new LinkedHashMap<>();

  @AfterEach
  void dropWhatIsLeft() {
    pinotTables().forEach(name -> pinot.mirror(name).close());
  }

  @Test
  void areMirroredTunedKeptAsFilesAppliedAgainAndDropped() throws IOException {
    for (int i = 0; i < TABLES; i++) {
      KernelTable source = new KernelTable(COLUMNS);
      Path root = source.path(source.append(3, 50 + i).get(0)).getParent();
      Files.createSymbolicLink(lake.resolve("t" + i), root);
      sourceByMirror.put("many_t" + i, source);
    }

    ChildProcess.Outcome init =
        Cli.run(
            "init",
            lake.toString(),
            "--all",
            "--prefix=many_",
            "--out=" + files,
            "--partition-by=ID:2",
            "--index=amount:range",
            "--set=schedule=");
    assertThat(init.out()).as(init.err()).contains("In all: " + TABLES + " created.");

    assertThat(succeed("apply", files)).contains(TABLES + " created, 0 changed, 0 unchanged.");
    succeedForEveryMirror("sync");
    sourceByMirror.forEach((name, source) -> assertTunedAndRight(pinot.mirror(name), source));

    List<JsonNode> before = configs();
    assertThat(succeed("apply", files))
        .contains("0 created, 0 changed, " + TABLES + " unchanged.")
        .doesNotContain("ignores");
    assertThat(configs()).isEqualTo(before);

    assertThat(succeedForEveryMirror("drop", "--yes").lines())
        .containsExactlyInAnyOrderElementsOf(
            sourceByMirror.keySet().stream().map(name -> name + ": dropped.").toList());
    assertThat(pinotTables()).isEmpty();
    sourceByMirror.forEach(this::assertOnlyTheSourceIsLeft);
  }

  private void assertOnlyTheSourceIsLeft(String name, KernelTable source) {
    assertThat(pinot.get("/schemas").valueStream().map(JsonNode::asText)).doesNotContain(name);
    Path deepStore = Sandbox.shared().deepStore();
    assertThat(deepStore.resolve(name)).doesNotExist();
    assertThat(deepStore.resolve("Deleted_Segments").resolve(name)).doesNotExist();
    MirrorInternals internals = new MirrorInternals(pinot.mirror(name));
    assertThat(internals.hasJobs()).as("a job of " + name).isFalse();
    assertThat(internals.hasState()).as("ZooKeeper state of " + name).isFalse();
    internals.awaitGone();
    assertThat(source.files()).isNotEmpty().allMatch(file -> Files.exists(source.path(file)));
  }

  private void assertTunedAndRight(Mirror mirror, KernelTable source) {
    assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
    assertThat(mirror.dataSegments()).as("one for each partition").hasSize(2);
    assertThat(mirror.count("id = 7 AND note = 'note 7' AND address IS NULL")).isOne();
    assertThat(mirror.count("JSON_MATCH(address, '\"$.city\" = ''Oslo''')")).isZero();
    JsonNode indexing = pinot.get("/tables/" + mirror.name()).at("/OFFLINE/tableIndexConfig");
    assertThat(indexing.get("sortedColumn")).hasToString("[\"id\"]");
    assertThat(indexing.get("noDictionaryColumns")).hasToString("[\"note\",\"address\"]");
    assertThat(indexing.get("rangeIndexColumns")).hasToString("[\"amount\"]");
  }

  private List<JsonNode> configs() {
    return pinotTables().stream().map(name -> pinot.get("/tables/" + name)).toList();
  }

  private List<String> pinotTables() {
    return pinot
        .get("/tables")
        .get("tables")
        .valueStream()
        .map(JsonNode::asText)
        .filter(sourceByMirror::containsKey)
        .toList();
  }

  private String succeedForEveryMirror(String... command) {
    return succeed(
        Stream.concat(Stream.of(command), sourceByMirror.keySet().stream()).toArray(String[]::new));
  }

  private String succeed(String... command) {
    ChildProcess.Outcome outcome = Cli.run(pinot, command);
    assertThat(outcome.exit()).as(outcome.out() + outcome.err()).isZero();
    return outcome.out();
  }
}
