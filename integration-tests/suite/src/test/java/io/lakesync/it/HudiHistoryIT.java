package io.lakesync.it;

import static io.lakesync.it.HudiSource.BULK_INSERT;
import static io.lakesync.it.HudiSource.CLEAN_AND_ARCHIVE;
import static io.lakesync.it.HudiSource.CONCURRENT;
import static io.lakesync.it.HudiSource.COPY_ON_WRITE;
import static io.lakesync.it.HudiSource.INSERT;
import static io.lakesync.it.HudiSource.KEYED;
import static io.lakesync.it.HudiSource.MERGE_ON_READ;
import static io.lakesync.it.HudiSource.METADATA_TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.testing.Definition;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Spark;
import io.lakesync.testing.Watcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spark changes a Hudi table step by step, and after each step Pinot holds what Spark reads. */
class HudiHistoryIT {
  private static final String COLUMNS =
      "id BIGINT, amount BIGINT, units INT, note STRING, price DECIMAL(9,2), nest STRUCT<rate:"
          + " DECIMAL(12,3), parts: ARRAY<DECIMAL(5,1)>>, ts BIGINT, region STRING";
  private static final Set<String> MIRRORED =
      Set.of("id", "amount", "units", "price", "nest", "ts", "region");

  private HudiSource source;
  private Map<String, String> options = Map.of();
  private Mirror mirror;
  private Watcher watcher;
  private String addedColumns = "";
  private int writes;

  @Test
  void hudi015CopyOnWriteOnS3() {
    try (S3Front front = S3Server.shared().front()) {
      source = new HudiSource(Spark.HUDI_0_15, S3Server.shared().newBucket() + "/orders");
      source.byLibraryToo();
      options = front.options(S3Server.READER);
      follow(
          COPY_ON_WRITE,
          definition -> definition.s3(front, S3Server.READER),
          List.of(this::duplicates, this::upsertsAndDeletes, this::clustering, this::overwrites));
    }
  }

  @Test
  void hudi015MergeOnRead() {
    source = HudiSource.local(Spark.HUDI_0_15).byLibraryToo();
    follow(
        MERGE_ON_READ,
        List.of(
            this::outOfOrderCompletion,
            this::failedWrite,
            this::savepointRestore,
            this::compaction));
  }

  @Test
  void hudi12CopyOnWrite() {
    source = HudiSource.local(Spark.HUDI_1_2).byLibraryToo();
    follow(COPY_ON_WRITE, List.of(this::rollback, this::cleaningAndArchiving));
  }

  @Test
  void hudi12MergeOnRead() {
    source = HudiSource.local(Spark.HUDI_1_2).byLibraryToo();
    follow(
        MERGE_ON_READ,
        List.of(
            this::duplicates,
            this::upsertsAndDeletes,
            this::partialMerge,
            this::compaction,
            this::schemaEvolution));
  }

  @Tag("soak")
  @ParameterizedTest
  @CsvSource({"0.15, cow", "0.15, mor", "1.2, cow", "1.2, mor"})
  void everyOperation(String hudi, String type) {
    source = HudiSource.local(hudi.equals("0.15") ? Spark.HUDI_0_15 : Spark.HUDI_1_2);
    List<Runnable> steps = new ArrayList<>();
    steps.addAll(List.of(this::duplicates, this::upsertsAndDeletes));
    // Hudi 0.15 fails to log an update of only some columns.
    if (hudi.equals("1.2") || type.equals("cow")) {
      steps.add(this::partialMerge);
    }
    steps.addAll(List.of(this::outOfOrderCompletion, this::failedWrite));
    if (type.equals("mor")) {
      steps.add(this::compaction);
    }
    steps.addAll(List.of(this::rollback, this::savepointRestore));
    steps.addAll(List.of(() -> source.set(METADATA_TABLE), this::clustering));
    steps.addAll(List.of(this::overwrites, this::cleaningAndArchiving));
    // Hudi 0.15's vectorized reader fails once a type has changed.
    steps.add(() -> source.set("spark.sql.parquet.enableVectorizedReader = false"));
    steps.add(this::schemaEvolution);
    follow(type.equals("mor") ? MERGE_ON_READ : COPY_ON_WRITE, steps);
  }

  private void follow(String type, List<Runnable> steps) {
    follow(type, UnaryOperator.identity(), steps);
  }

  /** All the while, a thread queries Pinot and must get only answers that some snapshot had. */
  private void follow(String type, UnaryOperator<Definition> access, List<Runnable> steps) {
    source
        .create(COLUMNS, "region", type, KEYED)
        .with(List.of(BULK_INSERT), write(10, "(SELECT id FROM range(12) UNION ALL SELECT 4)"));
    Rows first = source.rows().keep(MIRRORED::contains);
    Definition definition =
        Definition.of("hudi", source.uri, first.columns())
            .column("units", "LONG")
            .set("lakesync.segment.targetSize", "1KB")
            .set("tableMaxNumTasks", "2");
    try (Mirror created = Sandbox.shared().pinot().create(access.apply(definition)).sync();
        Watcher started = created.watch("amount", "units", "ts")) {
      mirror = created;
      watcher = started;
      watcher.allow(first);
      mirror.assertHolds(first);
      steps.forEach(Runnable::run);
      watcher.assertSawOnlyWholeVersions();
    }
  }

  private void duplicates() {
    source.with(
        List.of(INSERT, "hoodie.merge.allow.duplicate.on.inserts = true"),
        write(10, "VALUES (5), (20), (20) AS t(id)"));
    assertThat(check().column("id")).filteredOn(id -> List.of(4L, 5L, 20L).contains(id)).hasSize(6);
  }

  private void upsertsAndDeletes() {
    source.sql(write(20, 1, 2, 4, 21));
    check();
    source.sql(write(15, 1, 3), "DELETE FROM $t WHERE id IN (4, 6, 7)");
    check();
  }

  private void partialMerge() {
    source.sql(
        """
        MERGE INTO $t t
        USING (SELECT id, id + 1000 AS amount, 30L AS ts, 'r' || id % 3 AS region FROM range(2, 4)) s
        ON t.id = s.id WHEN MATCHED THEN UPDATE SET t.amount = s.amount, t.ts = s.ts
        """);
    assertThat(check().column("amount")).contains(1002L, 1003L);
  }

  private void outOfOrderCompletion() {
    source.sql(write(40, 0));
    Runnable complete = source.suspendLastWrite();
    source.with(List.of(CONCURRENT), write(41, 1));
    assertThat(check().column("ts")).contains(41L).doesNotContain(40L);
    complete.run();
    assertThat(check().column("ts")).contains(40L, 41L);
  }

  private void failedWrite() {
    source.sql(write(50, 0, 1, 22)).suspendLastWrite();
    // The first of these rolls it back, at an instant later than its own. Hudi 0.15's reader stops
    // at that block of the log, and so misses the write until there is a later commit.
    source.sql(write(51, 3), write(52, 1));
    assertThat(source.files()).anyMatch(file -> file.endsWith(".rollback"));
    assertThat(check().column("ts")).contains(51L, 52L).doesNotContain(50L);
  }

  private void compaction() {
    source.sql(write(60, 8));
    source.with(
        List.of("hoodie.compact.inline.max.delta.commits = 1"),
        "CALL run_compaction(op => 'schedule', table => '$t')");
    assertThat(source.files()).anyMatch(file -> file.endsWith(".compaction.requested"));
    source.sql(write(61, 0, 9));
    check();
    source.sql("CALL run_compaction(op => 'run', table => '$t')");
    assertThat(source.commits()).anyMatch(file -> file.endsWith(".commit"));
    check();
  }

  private void rollback() {
    source.sql(write(70, 0, 23));
    assertThat(check().column("ts")).contains(70L);
    source.sql(
        "CALL rollback_to_instant(table => '$t', instant_time => '%s')"
            .formatted(source.lastInstant()));
    assertThat(check().column("ts")).doesNotContain(70L);
  }

  private void savepointRestore() {
    String savepoint = "table => '$t', %s => '" + source.lastInstant() + "'";
    source.sql("CALL create_savepoint(%s)".formatted(savepoint.formatted("commit_time")));
    source.sql(write(80, 1, 2, 24), "DELETE FROM $t WHERE id = 9");
    assertThat(check().column("ts")).contains(80L);
    source.sql(
        "CALL rollback_to_savepoint(%s)".formatted(savepoint.formatted("instant_time")),
        "CALL delete_savepoint(%s)".formatted(savepoint.formatted("instant_time")));
    assertThat(check().column("ts")).doesNotContain(80L);
  }

  private void clustering() {
    source.sql("CALL run_clustering(table => '$t', order => 'id')");
    assertThat(source.commits()).last().asString().endsWith(".replacecommit");
    check();
    source.sql(write(90, 2));
    check();
  }

  private void overwrites() {
    source.with(
        List.of("hoodie.datasource.overwrite.mode = dynamic"),
        write(100, 30, 33).replace("INSERT INTO", "INSERT OVERWRITE"));
    assertThat(check().column("id")).contains(1L, 30L).doesNotContain(3L);
    source.sql("ALTER TABLE $t DROP PARTITION (region = 'r1')");
    assertThat(check().column("region")).isNotEmpty().doesNotContain("r1");
  }

  private void cleaningAndArchiving() {
    String first = source.commits().get(0);
    source.sql(write(110, 2, 30), write(111, 2, 30));
    source.with(CLEAN_AND_ARCHIVE, write(112, 31));
    assertThat(source.commits()).doesNotContain(first);
    assertThat(source.files()).anyMatch(file -> file.endsWith(".clean"));
    check();
  }

  private void schemaEvolution() {
    source.set(HudiSource.SCHEMA_ON_READ);
    source.sql(
        write(120, 2),
        "ALTER TABLE $t RENAME COLUMN note TO remark",
        "ALTER TABLE $t ALTER COLUMN units TYPE BIGINT",
        "ALTER TABLE $t ADD COLUMNS (note STRING)");
    addedColumns = "'added' AS added,";
    assertThat(check().column("remark")).doesNotContainNull();
    source.sql(write(121, 8, 32));
    assertThat(check().column("note")).contains("added").containsNull();
  }

  /** Syncs, and compares. The columns that Pinot does not mirror are compared as they are read. */
  private Rows check() {
    Rows all = source.assertReadAsSparkDoes(options);
    watcher.allow(all);
    mirror.sync().assertHolds(all.keep(MIRRORED::contains));
    return all;
  }

  private String write(int ts, int... ids) {
    return write(
        ts,
        IntStream.of(ids)
            .mapToObj(id -> "(" + id + ")")
            .collect(Collectors.joining(", ", "VALUES ", " AS t(id)")));
  }

  /** Each write gives its rows new values, and a null amount to some. */
  private String write(int ts, String ids) {
    return """
    INSERT INTO $t SELECT BIGINT(id), IF(id %% 5 = 1, NULL, BIGINT(id + %2$s)), INT(id * %2$s),
      'note ' || %2$s, CAST(%2$s - id - 0.25 AS DECIMAL(9,2)),
      named_struct('rate', CAST(id + 0.125 AS DECIMAL(12,3)),
        'parts', array(CAST(%2$s.5 AS DECIMAL(5,1)))),
      BIGINT(%1$s), %3$s 'r' || id %% 3
    FROM %4$s
    """
        .formatted(ts, ++writes, addedColumns, ids);
  }
}
