package io.lakesync.it.sources;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.Rows;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A Delta table that Spark writes and reads. */
public record DeltaSource(Spark spark, String uri) implements SparkTable {
  /** Eight rows in two regions, with a null amount. */
  public static final String ORDERS =
      "SELECT id, IF(id = 2, NULL, id * 10) AS amount, IF(id < 4, 'north', 'south') AS region"
          + " FROM range(8)";

  public DeltaSource(String uri) {
    this(Spark.DELTA, uri);
  }

  /** A place for a table in a new folder. */
  public static DeltaSource local() {
    return local(Spark.DELTA);
  }

  public static DeltaSource local(Spark spark) {
    return new DeltaSource(spark, Checkout.folder("delta").toString());
  }

  public DeltaSource create(String query) {
    return create("", query);
  }

  @Override
  public DeltaSource create(String clauses, String query) {
    return sql("CREATE TABLE $T USING delta " + clauses + " AS " + query);
  }

  @Override
  public DeltaSource sql(String... statements) {
    for (String statement : statements) {
      spark.sql(named(statement));
    }
    return this;
  }

  /** Runs statements under a Spark setting. */
  public DeltaSource with(String key, String value, String... statements) {
    for (String statement : statements) {
      spark.sql(Map.of(key, value), named(statement));
    }
    return this;
  }

  public Rows rows() {
    return query("SELECT * FROM $T");
  }

  @Override
  public Rows query(String sql) {
    return spark.query(named(sql));
  }

  @Override
  public TableDefinition definition(Rows rows) {
    return TableDefinition.of("delta", uri, rows.columns());
  }

  /** The names of a local table's files, from its root. */
  public List<String> files() {
    Path root = Path.of(uri);
    return Checkout.files(root).stream().map(file -> root.relativize(file).toString()).toList();
  }

  /** Has Delta write a checkpoint with one more commit, and clean the log that leads up to it. */
  public DeltaSource checkpointAndCleanLog(int actionsPerFile) {
    // Delta's clean-up spares what was written today.
    long lastWeek = Instant.now().minus(Duration.ofDays(7)).toEpochMilli();
    for (Path file : Checkout.files(Path.of(uri, "_delta_log"))) {
      assertThat(file.toFile().setLastModified(lastWeek)).isTrue();
    }
    return with(
        "spark.databricks.delta.checkpoint.partSize",
        Integer.toString(actionsPerFile),
        "ALTER TABLE $T SET TBLPROPERTIES (delta.checkpointInterval = 1,"
            + " delta.logRetentionDuration = 'interval 1 hour')",
        "ALTER TABLE $T SET TBLPROPERTIES (delta.checkpointInterval = 100)");
  }

  private String named(String sql) {
    return sql.replace("$T", "delta.`" + uri + "`");
  }
}
