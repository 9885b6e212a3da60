package io.lakesync.it.readers;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.LakeFormat;
import io.lakesync.testing.Spark;
import java.util.List;
import org.junit.jupiter.api.parallel.ResourceLock;

@ResourceLock(Locks.HUDI_SPARK)
class HudiContractIT extends LakeFormatContract {
  @Override
  Spark spark() {
    return Spark.HUDI_1_2;
  }

  @Override
  LakeFormat format() {
    return LakeRows.format("hudi");
  }

  @Override
  String create(String uri, String query) {
    return create(uri, query, "'hoodie.parquet.block.size' = '134217728'");
  }

  @Override
  String createWithSmallRowGroups(String uri, String query) {
    return create(uri, query, "'hoodie.parquet.block.size' = '16384'");
  }

  private String create(String uri, String query, String rowGroups) {
    HudiSource source = new HudiSource(spark(), uri).set(HudiSource.BULK_INSERT);
    source.sql(
        """
        CREATE TABLE $t USING hudi PARTITIONED BY (region) LOCATION '%s'
        TBLPROPERTIES (type = 'mor', primaryKey = 'id', 'hoodie.metadata.enable' = 'false',
          'hoodie.embed.timeline.server' = 'false', %s)
        AS %s
        """
            .formatted(uri, rowGroups, query));
    return source.name;
  }

  /** Hudi has no integers of fewer than 32 bits. */
  @Override
  List<String> typedValues() {
    return super.typedValues().stream().filter(v -> !v.matches(".* AS (tiny|small)")).toList();
  }

  @Override
  boolean isDataFile(String key) {
    return !key.contains(".hoodie") && (key.endsWith(".parquet") || key.contains(".log."));
  }
}
