package io.lakesync.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.delta.kernel.TableManager;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.lakesync.cli.mirror.CommandLineSettings;
import io.lakesync.cli.mirror.ListedSourceTable;
import io.lakesync.cli.mirror.PinotTableName;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitFolderOfTablesTest {
  private static final Engine WRITER = DefaultEngine.create(new Configuration());

  @TempDir Path lake;
  @TempDir Path configs;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void aFolderIsListedWithHowToGoOnAndNothingIsWritten() throws IOException {
    create("big orders");
    Files.createDirectory(lake.resolve("scratch"));
    Files.createFile(lake.resolve("notes.txt"));

    assertThat(run("init", lake + "/", "--prefix=shop_")).isZero();
    assertThat(out.toString())
        .containsPattern("/big orders +delta +shop_big_orders\n")
        .containsPattern("/scratch +no delta or hudi or iceberg table +-\n")
        .contains("add --all")
        .doesNotContain("notes.txt");

    assertThat(run("init", lake.toString(), "--prefix=my shop")).isEqualTo(2);
    assertThat(err.toString()).startsWith("--prefix takes");

    assertThat(run("init", lake.toString(), "--out=" + configs)).isEqualTo(2);
    assertThat(err.toString()).startsWith("Nothing was created");
    assertThat(configs).isEmptyDirectory();
  }

  @Test
  void oneRefusalStopsNoOtherTableAndASecondRunChangesNothing() throws IOException {
    Files.createDirectories(lake.resolve("broken/_delta_log"));
    create("orders");
    Files.createDirectory(lake.resolve("scratch"));

    assertThat(mirrorAll()).isOne();
    assertThat(out.toString())
        .contains(
            "failed    broken: Cannot read the Delta table",
            "created   orders: delta, as orders",
            "skipped   scratch: ",
            "In all: 1 created, 1 skipped, 1 failed.");
    Path config = configs.resolve("orders.table.json");
    assertThat(config).content().contains(lake + "/orders");
    String edited = Files.readString(config).replace("\"MMAP\"", "\"HEAP\"");
    Files.writeString(config, edited);

    Files.delete(lake.resolve("broken/_delta_log"));
    assertThat(mirrorAll()).isZero();
    assertThat(out.toString()).contains("existing  orders: already mirrored as orders");
    assertThat(config).hasContent(edited);
    assertThat(configs.toFile().list()).hasSize(2);
  }

  @Test
  void tablesThatWouldShareANameWaitUntilOneIsNamedByHand() {
    create("My-Orders");
    create("my_orders");

    assertThat(mirrorAll()).isOne();
    assertThat(out.toString()).contains("My-Orders and my_orders would share", "2 failed");
    assertThat(configs).isEmptyDirectory();

    assertThat(run("init", lake + "/My-Orders", "--name=old", "--out=" + configs)).isZero();
    assertThat(mirrorAll()).isZero();
    assertThat(out.toString()).contains("My-Orders: already mirrored as old", "as my_orders");

    create("OLD");
    assertThat(mirrorAll()).isOne();
    assertThat(out.toString()).containsPattern("failed +OLD: .*old.table.json already exists");
  }

  @Test
  void aNameThatPinotCannotSpellIsLeftToTheUser() {
    assertThat(listed("café").pinotName("s_")).contains(new PinotTableName("s_cafe"));
    assertThat(listed("订单 2024").pinotName("s_")).isEmpty();

    create("+++");
    create("orders");
    assertThat(mirrorAll()).isOne();
    assertThat(out.toString()).containsPattern("failed +\\+{3}: .* --name").contains("1 created");
  }

  @Test
  void aFolderWhoseNameEndsInASpaceIsNotTakenForItsNeighbour() throws IOException {
    create("orders");
    Files.move(lake.resolve("orders"), lake.resolve("orders "));
    create("orders");
    assertThat(run("init", lake + "/orders /", "--name=spaced", "--out=" + configs)).isZero();
    assertThat(configs.resolve("spaced.table.json")).content().contains(lake + "/orders /");

    assertThat(mirrorAll()).isZero();
    assertThat(out.toString())
        .contains("orders : already mirrored as spaced", "orders: delta, as orders");
  }

  @Test
  void whatIsNoFolderOfTablesIsRefused() throws IOException {
    create("orders");
    assertThat(run("init", lake + "/orders", "--all", "--out=" + configs)).isOne();
    assertThat(err.toString()).contains("is one table", "--name");

    assertThat(run("init", lake.toString(), "--format=hudi")).isOne();
    assertThat(err.toString()).startsWith("There is no hudi table at file:" + lake);

    for (int day = 0; day < 1000; day++) {
      Files.createDirectory(lake.resolve("day=" + day));
    }
    assertThat(mirrorAll()).isOne();
    assertThat(err.toString()).contains("1001 folders", "at most 1000");
  }

  private static ListedSourceTable listed(String name) {
    return new ListedSourceTable(name, "delta", false, CommandLineSettings.of("/t", List.of()));
  }

  private void create(String name) {
    StructType columns = new StructType().add("id", LongType.LONG);
    TableManager.buildCreateTableTransaction(lake + "/" + name, columns, "test")
        .build(WRITER)
        .commit(WRITER, CloseableIterable.emptyIterable());
  }

  private int mirrorAll() {
    return run("init", lake.toString(), "--all", "--out=" + configs);
  }

  private int run(String... arguments) {
    out.getBuffer().setLength(0);
    err.getBuffer().setLength(0);
    return LakeSyncCli.run(new PrintWriter(out), new PrintWriter(err), arguments);
  }
}
