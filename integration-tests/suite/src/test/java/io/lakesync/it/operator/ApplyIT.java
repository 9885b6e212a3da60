package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** {@code lakesync apply}, on files that a user edits. */
@ResourceLock(Locks.SHARED_CLUSTER)
@Tag("extended")
class ApplyIT {
  private static final String COLUMNS =
      """
      "dimensionFieldSpecs": [{"name": "id", "dataType": "LONG"},
        {"name": "amount", "dataType": "LONG"}, {"name": "note", "dataType": "STRING"}]
      """;
  private static final String FEWER_AND_RETYPED_COLUMNS =
      """
      "dimensionFieldSpecs": [{"name": "id", "dataType": "LONG"}],
      "metricFieldSpecs": [{"name": "amount", "dataType": "BIG_DECIMAL"}]
      """;

  private final Pinot pinot = Sandbox.shared().pinot();
  private final Path folder = Checkout.folder("mirrors");
  private final KernelTable source = new KernelTable();
  private final Path root = source.path(source.append(1, 20).get(0)).getParent();

  @Test
  void editsReachTheClusterOnceAndOnlyIfAllFilesAreValid() throws IOException {
    write("applied", COLUMNS, "", ", \"tableMaxNumTasks\": \"3\"");
    assertThat(apply(0)).contains("new       applied", "1 created");
    try (Mirror mirror = pinot.mirror("applied").sync()) {
      Set<String> segments = mirror.dataSegments();
      assertThat(entriesScanned()).isPositive();

      String indexed = ", \"invertedIndexColumns\": [\"note\"], \"bloomFilterColums\": [\"id\"]";
      String secret = ", \"fs.s3a.secret.key\": \"hunter2\", \"owner\": \"${NO_SUCH_VARIABLE:me}\"";
      write("applied", COLUMNS, indexed, secret);
      write("invalid", COLUMNS, ", \"invertedIndexColumns\": [\"missing\"]", secret);
      assertThat(apply(1)).contains("invalid: ", "missing", "Nothing was changed.");
      Files.delete(folder.resolve("invalid.table.json"));
      Files.delete(folder.resolve("invalid.schema.json"));
      assertThat(apply(0, "--dry-run"))
          .contains(
              "+ tableIndexConfig.invertedIndexColumns: [\"note\"]",
              "- DeltaTableIngestionTask tableMaxNumTasks: \"3\"",
              "+ DeltaTableIngestionTask fs.s3a.secret.key: ****",
              "This Pinot ignores tableIndexConfig.bloomFilterColums",
              "The servers reload");
      assertThat(pinot.get("/tables/applied").findValues("tableMaxNumTasks")).hasSize(1);

      assertThat(apply(0)).contains("1 changed");
      assertThat(pinot.get("/tables/applied").findValues("tableMaxNumTasks")).isEmpty();
      Eventually.holds("the index is in use", () -> entriesScanned() == 0);
      assertThat(mirror.sync().dataSegments()).isEqualTo(segments);

      write("applied", FEWER_AND_RETYPED_COLUMNS, "", secret);
      assertThat(apply(0))
          .contains(
              "- column note: STRING", "\"LONG\" -> \"BIG_DECIMAL\"", "rebuilds every segment")
          .doesNotContain("owner");
      assertThat(mirror.sync().dataSegments()).doesNotContainAnyElementsOf(segments);
      assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
      assertThat(mirror.select("*", "").get(0)).hasSize(2);
      assertThat(apply(0)).contains("0 changed, 1 unchanged");
    }
  }

  @Test
  void aTableThatIsNoMirrorOrHasNoFilesIsLeftAlone() throws IOException {
    try (Mirror other = pinot.create(source.definition());
        Mirror plain = pinot.create(source.definition())) {
      plain.edit(table -> table.config().remove("task"));
      write(plain.name(), COLUMNS, "", "");
      assertThat(apply(1)).contains("is no mirror");
      assertThat(pinot.get("/tables/" + plain.name()).findValues("task")).isEmpty();

      Files.delete(folder.resolve(plain.name() + ".table.json"));
      Files.delete(folder.resolve(plain.name() + ".schema.json"));
      write("unapplied", COLUMNS, "", "");
      assertThat(apply(0, "--dry-run"))
          .containsPattern("have no files here.*" + other.name())
          .contains("1 to create");
      assertThat(pinot.get("/tables").toString()).doesNotContain("unapplied");
    }
  }

  @Test
  void aDimensionTablesQuotaIsNoDifference() {
    ChildProcess.Outcome init =
        Cli.run(
            "init",
            root.toString(),
            "--name=looked_up",
            "--out=" + folder,
            "--dimension",
            "--primary-key=id",
            "--set=schedule=");
    assertThat(init.exit()).as(init.err()).isZero();
    apply(0);
    try (Mirror mirror = pinot.mirror("looked_up").sync()) {
      assertThat(mirror.checksum(KernelTable.SUMMED)).isEqualTo(source.checksum());
      assertThat(apply(0)).contains("0 changed, 1 unchanged");
    }
  }

  private long entriesScanned() {
    JsonNode answer =
        pinot.post(
            "/sql", Json.object().put("sql", "SELECT SUM(id) FROM applied WHERE note = 'note 7'"));
    assertThat(answer.at("/resultTable/rows/0/0").asLong()).isEqualTo(7);
    return answer.get("numEntriesScannedInFilter").asLong();
  }

  /** Saves the files as a Windows editor does. */
  private void write(String table, String columns, String moreIndexing, String moreSettings)
      throws IOException {
    String config =
        """
        {"tableName": "%s", "tableType": "OFFLINE", "tenants": {}, "metadata": {},
         "segmentsConfig": {"replication": 1},
         "tableIndexConfig": {"nullHandlingEnabled": true %s},
         "task": {"taskTypeConfigsMap": {"DeltaTableIngestionTask": {
           "delta.ingestion.table.uri": "%s" %s}}}}
        """
            .formatted(table, moreIndexing, root, moreSettings);
    Files.writeString(
        folder.resolve(table + ".table.json"), "\uFEFF" + config.replace("\n", "\r\n"));
    Files.writeString(
        folder.resolve(table + ".schema.json"),
        "{\"schemaName\": \"%s\", %s}".formatted(table, columns));
  }

  /** Returns all that the command printed. */
  private String apply(int expectedExit, String... flags) {
    String[] command =
        Stream.concat(Stream.of("apply", folder.toString()), Stream.of(flags))
            .toArray(String[]::new);
    ChildProcess.Outcome outcome = Cli.run(pinot, command);
    String printed = outcome.out() + outcome.err();
    assertThat(outcome.exit()).as(printed).isEqualTo(expectedExit);
    assertThat(printed).doesNotContain("hunter2");
    return printed;
  }
}
