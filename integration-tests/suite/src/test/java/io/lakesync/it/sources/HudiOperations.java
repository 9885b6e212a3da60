package io.lakesync.it.sources;

import static io.lakesync.it.sources.HudiSource.BULK_INSERT;
import static io.lakesync.it.sources.HudiSource.CLEAN_AND_ARCHIVE;
import static io.lakesync.it.sources.HudiSource.CONCURRENT;
import static io.lakesync.it.sources.HudiSource.INSERT;
import static io.lakesync.it.sources.HudiSource.KEYED;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.testing.Rows;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The ways in which Spark changes a Hudi table. Each checks the rows after every commit or two. */
public final class HudiOperations {
  private static final String COLUMNS =
      "id BIGINT, amount BIGINT, units INT, note STRING, price DECIMAL(9,2), nest STRUCT<rate:"
          + " DECIMAL(12,3), parts: ARRAY<DECIMAL(5,1)>>, ts BIGINT, region STRING";

  /** The columns that every schema of the table has. */
  public static final Set<String> MIRRORED =
      Set.of("id", "amount", "units", "price", "nest", "ts", "region");

  private final HudiSource source;
  private final Map<String, String> options;
  private Consumer<Rows> follower = rows -> {};
  private String addedColumns = "";
  private int writes;

  /** Makes the table, with its first rows. The options are those with which LakeSync reads it. */
  public HudiOperations(HudiSource source, String type, Map<String, String> options) {
    this.source = source;
    this.options = options;
    source
        .create(COLUMNS, "region", type, KEYED)
        .with(List.of(BULK_INSERT), write(10, "(SELECT id FROM range(12) UNION ALL SELECT 4)"));
  }

  /** Gives the follower Spark's rows in the {@link #MIRRORED} columns, now and at each check. */
  public void followWith(Consumer<Rows> follower) {
    this.follower = follower;
    check();
  }

  public void duplicates() {
    source.with(
        List.of(INSERT, "hoodie.merge.allow.duplicate.on.inserts = true"),
        write(10, "VALUES (5), (20), (20) AS t(id)"));
    assertThat(check().column("id")).filteredOn(id -> List.of(4L, 5L, 20L).contains(id)).hasSize(6);
  }

  public void upsertsAndDeletes() {
    source.sql(write(20, 1, 2, 4, 21));
    check();
    source.sql(write(15, 1, 3), "DELETE FROM $t WHERE id IN (4, 6, 7)");
    check();
  }

  public void partialMerge() {
    source.sql(
        """
        MERGE INTO $t t
        USING (SELECT id, id + 1000 AS amount, 30L AS ts, 'r' || id % 3 AS region FROM range(2, 4)) s
        ON t.id = s.id WHEN MATCHED THEN UPDATE SET t.amount = s.amount, t.ts = s.ts
        """);
    assertThat(check().column("amount")).contains(1002L, 1003L);
  }

  public void outOfOrderCompletion() {
    source.sql(write(40, 0));
    Runnable complete = source.suspendLastWrite();
    source.with(List.of(CONCURRENT), write(41, 1));
    assertThat(check().column("ts")).contains(41L).doesNotContain(40L);
    complete.run();
    assertThat(check().column("ts")).contains(40L, 41L);
  }

  public void failedWrite() {
    source.sql(write(50, 0, 1, 22)).suspendLastWrite();
    // The first of these rolls it back, at an instant later than its own. Hudi 0.15's reader stops
    // at that block of the log, and so misses the write until there is a later commit.
    source.sql(write(51, 3), write(52, 1));
    assertThat(source.files()).anyMatch(file -> file.endsWith(".rollback"));
    assertThat(check().column("ts")).contains(51L, 52L).doesNotContain(50L);
  }

  public void compaction() {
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

  public void rollback() {
    source.sql(write(70, 0, 23));
    assertThat(check().column("ts")).contains(70L);
    source.sql(
        "CALL rollback_to_instant(table => '$t', instant_time => '%s')"
            .formatted(source.lastInstant()));
    assertThat(check().column("ts")).doesNotContain(70L);
  }

  public void savepointRestore() {
    String savepoint = "table => '$t', %s => '" + source.lastInstant() + "'";
    source.sql("CALL create_savepoint(%s)".formatted(savepoint.formatted("commit_time")));
    source.sql(write(80, 1, 2, 24), "DELETE FROM $t WHERE id = 9");
    assertThat(check().column("ts")).contains(80L);
    source.sql(
        "CALL rollback_to_savepoint(%s)".formatted(savepoint.formatted("instant_time")),
        "CALL delete_savepoint(%s)".formatted(savepoint.formatted("instant_time")));
    assertThat(check().column("ts")).doesNotContain(80L);
  }

  public void clustering() {
    source.sql("CALL run_clustering(table => '$t', order => 'id')");
    assertThat(source.commits()).last().asString().endsWith(".replacecommit");
    check();
    source.sql(write(90, 2));
    check();
  }

  public void overwrites() {
    source.with(
        List.of("hoodie.datasource.overwrite.mode = dynamic"),
        write(100, 30, 33).replace("INSERT INTO", "INSERT OVERWRITE"));
    assertThat(check().column("id")).contains(1L, 30L).doesNotContain(3L);
    source.sql("ALTER TABLE $t DROP PARTITION (region = 'r1')");
    assertThat(check().column("region")).isNotEmpty().doesNotContain("r1");
  }

  public void cleaningAndArchiving() {
    String first = source.commits().get(0);
    source.sql(write(110, 2, 30), write(111, 2, 30));
    source.with(CLEAN_AND_ARCHIVE, write(112, 31));
    assertThat(source.commits()).doesNotContain(first);
    assertThat(source.files()).anyMatch(file -> file.endsWith(".clean"));
    check();
  }

  public void schemaEvolution() {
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

  /** Holds the reader to Spark's rows in every column, and then the follower in its own. */
  private Rows check() {
    Rows all = source.assertReadAsSparkDoes(options);
    follower.accept(all.keep(MIRRORED::contains));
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
