package io.lakesync.it.readers;

import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.LakeFormat;
import io.lakesync.testing.Spark;
import java.util.Map;

class DeltaContractIT extends LakeFormatContract {
  @Override
  Spark spark() {
    return Spark.DELTA;
  }

  @Override
  LakeFormat format() {
    return LakeRows.format("delta");
  }

  @Override
  String create(String uri, String query) {
    return create(uri, query, Map.of());
  }

  private String create(String uri, String query, Map<String, String> settings) {
    String table = "delta.`" + uri + "`";
    spark()
        .sql(
            settings,
            "CREATE TABLE %s USING delta PARTITIONED BY (region) TBLPROPERTIES (%s) AS %s"
                .formatted(table, "delta.enableDeletionVectors = true", query));
    return table;
  }

  @Override
  String createWithSmallRowGroups(String uri, String query) {
    return create(uri, query, Map.of("parquet.block.size", "16384"));
  }

  @Override
  boolean isDataFile(String key) {
    return key.endsWith(".parquet") && !key.contains("_delta_log");
  }

  /** A table named by its path is in no catalog, and Delta notices that its log has gone. */
  @Override
  void forget(String table) {}
}
