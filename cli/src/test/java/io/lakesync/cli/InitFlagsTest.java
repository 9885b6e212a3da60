package io.lakesync.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.delta.kernel.TableManager;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitFlagsTest {
  @TempDir static Path lake;
  @TempDir Path configs;
  private final StringWriter printed = new StringWriter();

  @BeforeAll
  static void createTables() {
    Engine writer = DefaultEngine.create(new Configuration());
    StructType customers = new StructType().add("ID", LongType.LONG);
    StructType address = new StructType().add("city", StringType.STRING).add("zip", LongType.LONG);
    StructType orders =
        customers
            .add("card", StringType.STRING)
            .add("weight", DoubleType.DOUBLE)
            .add("address", address)
            .add("address_zip", LongType.LONG)
            .add("tags", new ArrayType(StringType.STRING, true));
    TableManager.buildCreateTableTransaction(lake + "/orders", orders, "test")
        .build(writer)
        .commit(writer, CloseableIterable.emptyIterable());
    TableManager.buildCreateTableTransaction(lake + "/customers", customers, "test")
        .build(writer)
        .commit(writer, CloseableIterable.emptyIterable());
  }

  @Test
  void partitioningComesWithItsPrunerItsSortAndItsHint() throws IOException {
    assertThat(init("--partition-by", " id : 8 ")).isZero();

    JsonNode config = read("orders.table.json");
    assertThat(config.findValue("columnPartitionMap"))
        .hasToString("{\"ID\":{\"functionName\":\"Murmur\",\"numPartitions\":8}}");
    assertThat(config.findValue("segmentPrunerTypes")).hasToString("[\"partition\"]");
    assertThat(config.findValue("sortedColumn")).hasToString("[\"ID\"]");
    assertThat(config.findValuesAsText("tableMaxNumTasks")).containsExactly("-1");
    assertThat(printed.toString())
        .contains("partition_key='ID', partition_function='Murmur', partition_size='8'");
  }

  @Test
  void flatteningAvoidsAClashAndExcludedColumnsAreRecorded() throws IOException {
    assertThat(
            init("--flatten", "--multi-value", "--exclude=CARD, address.city", "--follow-schema"))
        .isZero();

    assertThat(read("orders.schema.json").findValuesAsText("name"))
        .containsExactly("ID", "weight", "address__zip", "address_zip", "tags");
    assertThat(read("orders.schema.json").findValuesAsText("singleValueField")).hasSize(1);
    JsonNode config = read("orders.table.json");
    assertThat(config.findValuesAsText("delimiter")).containsExactly("__");
    assertThat(config.findValuesAsText("lakesync.excludeColumns"))
        .containsExactly("card, address.city");
    assertThat(config.findValuesAsText("lakesync.followSchema")).containsExactly("true");
  }

  @Test
  void aDimensionTableHasItsKeyAndOnlyTheColumnsThatAreNamed() throws IOException {
    assertThat(init("--dimension", "--primary-key=id", "--columns=id", "--columns=Card")).isZero();

    assertThat(read("orders.schema.json").get("primaryKeyColumns")).hasToString("[\"ID\"]");
    JsonNode config = read("orders.table.json");
    assertThat(config.get("isDimTable").asBoolean()).isTrue();
    assertThat(config.findValuesAsText("lakesync.excludeColumns"))
        .containsExactly("weight, address, address_zip, tags");
  }

  @Test
  void withoutProposalsOnlyFloatsAreRaw() throws IOException {
    assertThat(init("--without=ALL")).isZero();

    JsonNode config = read("orders.table.json");
    assertThat(config.findValue("noDictionaryColumns")).hasToString("[\"weight\"]");
    assertThat(config.toString()).doesNotContain("jsonIndexColumns", "tableMaxNumTasks");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--sort-by=wieght | 1 | The nearest is \"weight\"",
        "--sort-by=id,card | 2 | takes one column",
        "--sort-by=card --exclude=card | 1 | no such column",
        "--exclude=address.zip | 1 | Add --flatten address",
        "--set=lakesync.excludeColumns=Address.Zip | 1 | Add --flatten address",
        "--exclude=address --set=lakesync.column.c=ADDRESS.city | 1 | setting lakesync.column.c",
        "--flatten --exclude=address.zip --set=lakesync.column.a=address | 1 | lakesync.column.a",
        "--partition-by=id | 2 | COLUMN:N",
        "--partition-by=weight:4 | 1 | INT, LONG or STRING",
        "--index=card | 2 | COLUMN:KIND",
        "--index=card:sorted | 2 | --sort-by",
        "--index=weight:inverted | 1 | try range",
        "--index=card:raw,card:fst | 1 | only one",
        "--flatten=tags | 1 | takes a struct",
        "--unnest=address | 1 | takes a list",
        "--multi-value=card | 1 | takes a list",
        "--dimension | 2 | needs --primary-key",
        "--replication=0 | 2 | from 1 up",
        "--without=sorting | 2 | json-index"
      })
  void badFlagsAreRefusedAndNothingIsWritten(String flags, int exit, String message) {
    assertThat(init(flags.split(" "))).isEqualTo(exit);
    assertThat(printed.toString()).contains(message);
    assertThat(configs).isEmptyDirectory();
  }

  @Test
  void withAllAFlagAppliesWhereItsColumnIsAndMustNameOne() throws IOException {
    assertThat(run(Stream.of(lake.toString(), "--all", "--exclude=crad"))).isOne();
    assertThat(printed.toString()).contains("The nearest is \"card\"");
    assertThat(configs).isEmptyDirectory();

    assertThat(run(Stream.of(lake.toString(), "--all", "--exclude=card"))).isZero();
    assertThat(read("orders.schema.json").findValuesAsText("name")).doesNotContain("card");
    assertThat(read("customers.schema.json").findValuesAsText("name")).containsExactly("ID");
    assertThat(read("customers.table.json").findValuesAsText("lakesync.excludeColumns"))
        .containsExactly("card");
  }

  @Test
  void withAllATableFailsIfItWouldHoldAnExcludedFieldAndTheOthersRecordTheName()
      throws IOException {
    String setting = "--set=lakesync.excludeColumns=address.zip";
    assertThat(run(Stream.of(lake.toString(), "--all", setting))).isOne();
    assertThat(printed.toString()).contains("Add --flatten address");
    assertThat(configs.resolve("orders.schema.json")).doesNotExist();
    assertThat(read("customers.table.json").findValuesAsText("lakesync.excludeColumns"))
        .containsExactly("address.zip");
  }

  @Test
  void whatASettingMirrorsIsNotRecordedAsLeftOut() throws IOException {
    assertThat(init("--columns=id", "--set=lakesync.column.city=address.city")).isZero();

    assertThat(read("orders.table.json").findValuesAsText("lakesync.excludeColumns"))
        .containsExactly("card, weight, address_zip, tags");
  }

  private JsonNode read(String file) throws IOException {
    return new ObjectMapper().readTree(configs.resolve(file).toFile());
  }

  private int init(String... flags) {
    return run(Stream.concat(Stream.of(lake + "/orders", "--name=orders"), Stream.of(flags)));
  }

  private int run(Stream<String> arguments) {
    return LakeSyncCli.run(
        new PrintWriter(printed),
        new PrintWriter(printed),
        Stream.concat(Stream.of("init", "--out=" + configs), arguments).toArray(String[]::new));
  }
}
