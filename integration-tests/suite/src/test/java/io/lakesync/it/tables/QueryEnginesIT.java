package io.lakesync.it.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Nulls and partition hints on both query engines of a whole Pinot 1.x with two servers. */
@EnabledIfEnvironmentVariable(named = "PINOT_HOME", matches = ".+")
class QueryEnginesIT {
  private static final String FLAG = "enableColumnBasedNullHandling";
  private static final String MULTI_STAGE = "SET useMultistageEngine = true; ";

  private static final String ORDERS =
      """
      SELECT /*+ COALESCE(1) */ id, id %% 20 AS customer, id %% 4 AS bucket,
        IF(id %% 3 = 0, NULL, id %% 31) AS amount, IF(id %% 7 = 0, NULL, id / 8) AS weight,
        IF(id %% 5 = 0, NULL, 'n' || id %% 9) AS note
      FROM range(%s, %s)
      """;

  private static final List<String> NULL_QUERIES =
      List.of(
          "SELECT COUNT(*) FROM $T WHERE amount IS NULL",
          "SELECT COUNT(*) FROM $T WHERE note IS NOT NULL AND weight IS NULL",
          "SELECT COUNT(*) FROM $T WHERE amount < 5",
          "SELECT COUNT(amount), COUNT(note), AVG(amount), AVG(weight), MIN(weight) FROM $T",
          "SELECT bucket, COUNT(weight), AVG(amount) FROM $T GROUP BY bucket ORDER BY bucket");

  private static final String JOIN =
      """
      SELECT c.tier, COUNT(*), COUNT(o.amount), AVG(o.amount)
      FROM %s o JOIN %s c ON o.customer = c.customer GROUP BY c.tier ORDER BY c.tier
      """;

  private static Sandbox sandbox;
  private static Pinot pinot;
  private static DeltaSource orders;
  private static DeltaSource customers;

  @BeforeAll
  static void start() {
    sandbox = Sandbox.start("1500m", "--port", "0", "--servers", "2");
    pinot = sandbox.pinot();
    orders = DeltaSource.local().create("PARTITIONED BY (bucket)", ORDERS.formatted(0, 600));
    orders.sql("INSERT INTO $T " + ORDERS.formatted(600, 900));
    customers =
        DeltaSource.local()
            .create(
                "PARTITIONED BY (customer)",
                "SELECT /*+ COALESCE(1) */ id % 3 AS tier, id AS customer FROM range(12)");
  }

  @AfterAll
  static void stop() {
    sandbox.close();
  }

  @Test
  void initsMirrorHasSparksNullsEvenWhenItsSchemaIsSavedWithoutTheFlag() {
    ChildProcess.Outcome init = Cli.run(pinot, "init", orders.uri(), "--name", "byInit");
    assertThat(init.exit()).as(init.err()).isZero();
    try (Mirror mirror = pinot.mirror("byInit").sync()) {
      assertHasSparksNulls(mirror);
      Set<String> segments = mirror.liveSegments();
      mirror.edit(table -> table.schema().remove(FLAG));
      assertHasSparksNulls(mirror);
      assertThat(mirror.sync().liveSegments()).isEqualTo(segments);
    }
  }

  @Test
  void aHandMadeMirrorHasSparksNullsDespiteANotNullThatWasNotInForce() {
    TableDefinition definition = orders.definition(orders.rows());
    definition.field("amount").put("notNull", true);
    try (Mirror mirror = pinot.create(definition).sync()) {
      assertHasSparksNulls(mirror);

      // What the manual says of brokers whose query null handling is off.
      for (String engine : List.of("", MULTI_STAGE)) {
        String count =
            engine + "SET enableNullHandling = false; SELECT COUNT(amount) FROM " + mirror.name();
        assertAnswers(
            count + " WHERE weight IS NULL",
            orders.query("SELECT COUNT(*) FROM $T WHERE weight IS NULL"));
      }
    }
  }

  /** An upgrade from 0.11 leaves a table with neither setting, whose servers ignore its nulls. */
  @Test
  void aMirrorThatWasLoadedWithNoNullHandlingIsMendedWithNoRunAndNoRebuild() {
    TableDefinition definition = orders.definition(orders.rows());
    definition.schema().put(FLAG, true);
    try (Mirror mirror = pinot.create(definition).sync()) {
      Set<String> segments = mirror.liveSegments();
      String node =
          "?path=/%s/PROPERTYSTORE/CONFIGS/TABLE/%s_OFFLINE"
              .formatted(Sandbox.CLUSTER, mirror.name());
      JsonNode config = Json.parse(new String(pinot.download("/zk/get" + node), UTF_8));
      mirror.edit(table -> table.config().remove("task"));
      mirror.edit(table -> table.schema().remove(FLAG));
      pinot.post("/segments/" + mirror.name() + "_OFFLINE/reload", "");
      Eventually.holds("the servers ignore nulls", () -> mirror.count("amount IS NULL") == 0);

      pinot.put("/zk/put" + node, config);
      long nulls = orders.query("SELECT id FROM $T WHERE amount IS NULL").size();
      Eventually.holds("the servers read nulls", () -> mirror.count("amount IS NULL") == nulls);
      assertHasSparksNulls(mirror);
      assertThat(mirror.sync().liveSegments()).isEqualTo(segments);
    }
  }

  @Test
  void aJoinWithPartitionHintsShufflesNothingAndEqualsSparksThroughAppendsAndMerges() {
    DeltaSource source =
        DeltaSource.local()
            .create("TBLPROPERTIES (delta.enableDeletionVectors = true)", ORDERS.formatted(0, 200));
    try (Mirror left = pinot.create(colocated(source)).sync();
        Mirror right = pinot.create(colocated(customers)).sync()) {
      assertJoinsAsSpark(source, left, right);
      source.sql("INSERT INTO $T " + ORDERS.formatted(200, 202));
      assertJoinsAsSpark(source, left.sync(), right);
      source.sql(
          """
          MERGE INTO $T t USING (%s) s ON t.id = s.id
          WHEN MATCHED AND t.id %% 2 = 0 THEN DELETE
          WHEN MATCHED THEN UPDATE SET customer = s.customer + 1
          WHEN NOT MATCHED THEN INSERT *
          """
              .formatted(ORDERS.formatted(185, 220)));
      assertJoinsAsSpark(source, left.sync(), right);
      assertThat(!left.maskedSegments().isEmpty()).isEqualTo(PinotHome.sandboxHasMasks());
      left.assertVerifies();

      String count = MULTI_STAGE + "SELECT COUNT(*) FROM %s o JOIN %s c ON o.customer = c.customer";
      assertThat(fanOutsOfScans(count.formatted(left.name() + hint(8), right.name() + hint(8))))
          .containsExactly(1, 1);
      assertThat(fanOutsOfScans(count.formatted(left.name(), right.name()))).containsExactly(2, 2);
    }
  }

  @Test
  void aHintOnPartitionsThatAreSpreadOverServersFailsRatherThanLoseRows() {
    TableDefinition spread = partitioned(orders, 1);
    try (Mirror mirror = pinot.create(spread).sync()) {
      assertThatThrownBy(
              () -> pinot.query(MULTI_STAGE + "SELECT COUNT(*) FROM " + mirror.name() + hint(1)))
          .hasMessageContaining("fully replicated server");
    }
  }

  private static String hint(int partitions) {
    return " /*+ tableOptions(partition_key='customer', partition_function='Modulo', partition_size='%s') */"
        .formatted(partitions);
  }

  private static TableDefinition partitioned(DeltaSource source, int partitions) {
    return source
        .definition(source.rows())
        .configure(
            "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap",
            "{\"customer\": {\"functionName\": \"Modulo\", \"numPartitions\": %s}}"
                .formatted(partitions));
  }

  private static TableDefinition colocated(DeltaSource source) {
    return partitioned(source, 8)
        .configure(
            "/instanceAssignmentConfigMap/OFFLINE",
            """
            {"tagPoolConfig": {"tag": "DefaultTenant_OFFLINE"},
             "replicaGroupPartitionConfig": {"replicaGroupBased": true, "numReplicaGroups": 1,
               "partitionColumn": "customer", "numPartitions": 8, "numInstancesPerPartition": 1}}
            """);
  }

  private static void assertHasSparksNulls(Mirror mirror) {
    String nulls = MULTI_STAGE + NULL_QUERIES.get(0).replace("$T", mirror.name());
    Eventually.holds(
        "the broker has the schema", () -> pinot.query(nulls).get(0).get(0).asLong() > 0);
    for (String sql : NULL_QUERIES) {
      Rows spark = orders.query(sql);
      assertAnswers(sql.replace("$T", mirror.name()), spark);
      assertAnswers(MULTI_STAGE + sql.replace("$T", mirror.name()), spark);
    }
  }

  private static void assertJoinsAsSpark(DeltaSource source, Mirror left, Mirror right) {
    assertAnswers(
        MULTI_STAGE + JOIN.formatted(left.name() + hint(8), right.name() + hint(8)),
        source.query(JOIN.formatted("$T", "delta.`" + customers.uri() + "`")));
  }

  /** For each table that a query scans, to how many workers one worker sends its rows. */
  private static List<Integer> fanOutsOfScans(String sql) {
    return fanOutsOfScans(pinot.post("/sql", Json.object().put("sql", sql)).get("stageStats"))
        .toList();
  }

  private static Stream<Integer> fanOutsOfScans(JsonNode stage) {
    return stage.at("/children/0/type").asText().equals("LEAF")
        ? Stream.of(stage.get("fanOut").asInt())
        : stage.path("children").valueStream().flatMap(QueryEnginesIT::fanOutsOfScans);
  }

  private static void assertAnswers(String sql, Rows spark) {
    List<List<BigDecimal>> expected =
        spark.values().stream()
            .map(row -> spark.columns().stream().map(c -> rounded(row.get(c.name()))).toList())
            .toList();
    assertThat(pinot.query(sql))
        .as(sql)
        .map(row -> row.valueStream().map(value -> rounded(value.asText())).toList())
        .isNotEmpty()
        .isEqualTo(expected);
  }

  /** The engines add floating-point numbers in different orders. */
  private static BigDecimal rounded(@Nullable Object number) {
    return new BigDecimal(String.valueOf(number), new MathContext(12)).stripTrailingZeros();
  }
}
