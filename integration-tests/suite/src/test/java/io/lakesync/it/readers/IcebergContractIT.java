package io.lakesync.it.readers;

import io.lakesync.it.sources.IcebergSource;
import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.LakeFormat;
import io.lakesync.testing.Spark;

class IcebergContractIT extends LakeFormatContract {
  @Override
  Spark spark() {
    return Spark.ICEBERG;
  }

  @Override
  LakeFormat format() {
    return LakeRows.format("iceberg");
  }

  @Override
  String create(String uri, String query) {
    return create(uri, query, "'format-version' = 2").name();
  }

  @Override
  String createWithSmallRowGroups(String uri, String query) {
    return create(uri, query, "'format-version' = 3, 'write.parquet.row-group-size-bytes' = 16384")
        .name();
  }

  private static IcebergSource create(String uri, String query, String properties) {
    return IcebergSource.at(uri)
        .create(
            "PARTITIONED BY (region) TBLPROPERTIES (%s, %s)"
                .formatted(IcebergSource.MERGE_ON_READ, properties),
            query);
  }

  @Override
  boolean isDataFile(String key) {
    return key.endsWith(".parquet");
  }

  /** The catalog keeps nothing but the files. */
  @Override
  void forget(String table) {}
}
