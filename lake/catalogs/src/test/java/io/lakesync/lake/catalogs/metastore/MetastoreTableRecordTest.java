package io.lakesync.lake.catalogs.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.catalogs.client.CatalogTable;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetastoreTableRecordTest {
  private static final String HUDI = "org.apache.hudi.hadoop.HoodieParquetInputFormat";
  private static final String HUDI_REALTIME =
      "org.apache.hudi.hadoop.realtime.HoodieParquetRealtimeInputFormat";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spark.sql.sources.provider=DELTA                    | s3://w/t-__PLACEHOLDER__ | path=s3://b/t | delta   | s3://b/t
          spark.sql.sources.provider=delta                    | s3://w/t-__PLACEHOLDER__ | ''            | delta   | ''
          spark.sql.sources.provider=delta                    | s3://w/old               | PATH=s3://b/t | delta   | s3://b/t
          table_type=DELTA                                    | s3://b/t                 | ''            | delta   | s3://b/t
          storage_handler=io.delta.hive.DeltaStorageHandler   | s3://b/t                 | ''            | delta   | s3://b/t
          spark.sql.sources.provider=hudi                     | hdfs://nn/t              | path=/t       | hudi    | hdfs://nn/t
          table_type=iceberg metadata_location=s3://b/1.json  | s3://b/t                 | ''            | iceberg | s3://b/1.json
          spark.sql.sources.provider=parquet                  | s3://b/t                 | path=s3://b/t | a plain Hive table | ''
          """)
  void eachEnginesMarksGiveTheFormatAndTheLocation(
      String parameters, String location, String serde, String kind, String expected) {
    assertThat(
            new MetastoreTableRecord(
                    "t", "EXTERNAL_TABLE", map(parameters), location, "", map(serde))
                .interpret("delta"))
        .isEqualTo(CatalogTable.at(kind, expected));
  }

  @Test
  void aDeltaTableWithIcebergMetadataIsWhicheverTheMirrorAsksFor() {
    MetastoreTableRecord uniform =
        new MetastoreTableRecord(
            "t",
            "EXTERNAL_TABLE",
            map("spark.sql.sources.provider=delta table_type=ICEBERG metadata_location=/t/1.json"),
            "/t",
            "",
            Map.of());

    assertThat(uniform.interpret("delta")).isEqualTo(CatalogTable.at("delta", "/t"));
    assertThat(uniform.interpret("iceberg")).isEqualTo(CatalogTable.at("iceberg", "/t/1.json"));
  }

  @Test
  void ofHudisTwinsOnlyTheOneWithAllRowsIsATable() {
    assertThat(hudiKind("t", HUDI, "")).isEqualTo("hudi");
    assertThat(hudiKind("t_rt", HUDI_REALTIME, "")).isEqualTo("hudi");
    assertThat(hudiKind("t_ro", HUDI, "hoodie.query.as.ro.table=false")).isEqualTo("hudi");
    assertThat(hudiKind("t_ro", HUDI, "")).contains("read-optimized");
    assertThat(hudiKind("t", HUDI, "hoodie.query.as.ro.table=true")).contains("read-optimized");
  }

  private static String hudiKind(String name, String inputFormat, String serde) {
    return new MetastoreTableRecord(name, "EXTERNAL_TABLE", Map.of(), "/t", inputFormat, map(serde))
        .interpret("hudi")
        .kind();
  }

  private static Map<String, String> map(String pairs) {
    return Stream.of(pairs.split(" "))
        .filter(pair -> !pair.isEmpty())
        .map(pair -> pair.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}
