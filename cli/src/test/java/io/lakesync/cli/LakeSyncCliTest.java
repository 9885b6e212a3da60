package io.lakesync.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LakeSyncCliTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int run(String... arguments) {
    return LakeSyncCli.run(new PrintWriter(out), new PrintWriter(err), arguments);
  }

  @Test
  void helpListsEveryCommand() {
    assertThat(run("--help")).isZero();
    assertThat(out.toString())
        .contains("  demo ", "  sandbox ", "  init ", "  sync ", "  plan ", "  status ")
        .contains("  pause ", "  resume ", "  rebuild ", "  drop ", "  completion ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "snyc | There is no command \"snyc\". See lakesync --help.",
        "sync t | --controller",
        "drop --yes --controller 127.0.0.1:1 | Give either the tables' names or --all",
        "drop t --all --controller 127.0.0.1:1 | Give either the tables' names or --all",
        "sync t --timeout 600 --controller 127.0.0.1:1 | with its unit",
        "sync t --snapshot v5 --controller 127.0.0.1:1 | --snapshot takes the number",
        "status --wait 0 --controller 127.0.0.1:1 | --wait takes 1 to 300",
        "init /t --name t | Give either --controller or --out",
        "init /t --name t --out o --controller 127.0.0.1:1 | Give either --controller or --out",
        "init /t --name t --out o --set s3.secretKey hunter2 | too many arguments",
        "init /t --name t --out o --secret=hunter2 | no option \"--secret\"",
        "init /t --all | Give either --controller or --out",
        "init /t --all --name t --out o | --name goes without --all",
        "init /t --all --time-column t --out o | is for one table",
        "demo --format delta | need a URI"
      })
  void misuseIsOneLineThatQuotesNoValue(String line, String message) {
    assertThat(run(line.split(" "))).isEqualTo(2);
    assertThat(err.toString()).contains(message).hasLineCount(1).doesNotContain("hunter2");
    assertThat(out.toString()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"status, ' '", "plan, ..", "sync, ''"})
  void whatCannotNameATableIsRefusedBeforeAnyRequest(String command, String table) {
    assertThat(run(command, table, "--controller", "127.0.0.1:1")).isEqualTo(1);
    assertThat(err.toString()).startsWith("That is no table's name.");
  }

  @Test
  void anErrorHoldsNoCommandForTheTerminal(@TempDir Path dir) {
    assertThat(run("init", dir.toString(), "--name", "a\u001b[2Jb", "--out", dir + "/out")).isOne();
    assertThat(err.toString()).contains("a [2Jb");
  }

  @Test
  void aFolderWithoutATableIsRefusedAndNothingIsWritten(@TempDir Path dir) {
    assertThat(run("init", dir.toString(), "--name", "t", "--out", dir + "/out")).isEqualTo(1);
    assertThat(err.toString()).startsWith("There is no table at file:" + dir).hasLineCount(1);
    assertThat(dir).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"--set=schedule=, Delta", "--format=iceberg, Iceberg", "--set=ref=main, Iceberg"})
  void icebergMetadataBesideAnotherFormatIsReadOnlyOnRequest(
      String option, String format, @TempDir Path dir) throws IOException {
    Files.createDirectory(dir.resolve("_delta_log"));
    Files.createFile(Files.createDirectory(dir.resolve("metadata")).resolve("version-hint.text"));

    assertThat(run("init", dir.toString(), "--name", "t", "--out", dir + "/out", option))
        .isEqualTo(1);
    assertThat(err.toString()).startsWith("Cannot read the " + format + " table");
  }

  @Test
  void aFolderWithTwoFormatsAsksWhichOne(@TempDir Path dir) throws IOException {
    Files.createFile(
        Files.createDirectory(dir.resolve("_delta_log")).resolve("00000000000000000000.json"));
    Files.createFile(Files.createDirectory(dir.resolve(".hoodie")).resolve("hoodie.properties"));

    assertThat(run("init", dir.toString(), "--name", "t", "--out", dir + "/out")).isEqualTo(1);
    assertThat(err.toString()).contains("both delta and hudi", "--format");
  }
}
