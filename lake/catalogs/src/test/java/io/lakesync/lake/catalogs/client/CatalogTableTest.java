package io.lakesync.lake.catalogs.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.common.ReadRefusedException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTableTest {
  @ParameterizedTest
  @CsvSource({
    "S3://b/my orders/, s3a://b/my orders",
    "s3n://b, s3a://b/",
    "file:///data//t, file:/data/t",
    "/data/t, file:/data/t",
    "hdfs://nn:8020/t, hdfs://nn:8020/t",
    "abfss://c@a.dfs.core.windows.net/t, abfss://c@a.dfs.core.windows.net/t"
  })
  void aLocationIsSpelledAsATableConfigsUriIs(String given, String expected) {
    assertThat(CatalogTable.at("delta", given).locationFor("delta")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "'', no absolute location",
    "data/t, no absolute location",
    "dbfs:/mnt/t, \"dbfs:\"",
    "https://c.test/t?token=hidden, \"https:\"",
    "file://other/t, another host",
    "s3a://key:hidden@b/t, holds credentials",
    "s3a://key:hidden/more@b/t, holds credentials",
    "abfss://c@a.dfs.core.windows.net/t?sig=hidden, holds credentials"
  })
  void aLocationThatATableConfigCouldNotNameIsRefused(String given, String reason) {
    assertThatThrownBy(() -> CatalogTable.at("delta", given).locationFor("delta"))
        .isInstanceOf(ReadRefusedException.class)
        .hasMessageContaining(reason)
        .hasMessageNotContaining("hidden");
  }
}
