package io.lakesync.it.sources;

import io.lakesync.testing.Rows;
import io.lakesync.testing.TableDefinition;

/** A table that Spark writes and reads. In its statements, {@code $T} stands for the table. */
public interface SparkTable {
  String uri();

  /** Makes the table from a query's rows, with clauses such as {@code PARTITIONED BY}. */
  SparkTable create(String clauses, String query);

  SparkTable sql(String... statements);

  Rows query(String sql);

  /** A Pinot table for these columns of it. */
  TableDefinition definition(Rows rows);
}
