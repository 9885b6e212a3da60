package io.lakesync.lake.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class WasbFileSystemTest {
  private static final String KEY = "fs.azure.account.key.";

  private final Configuration keyOfSales =
      HadoopConfigurationFactory.of(Map.of(KEY + "sales.dfs.core.windows.net", "made-up"));

  @Test
  void anAccountsKeyServesItsBlobHostAndNoOtherHost() {
    assertThat(keyFor("sales.blob.core.windows.net")).isEqualTo("made-up");
    assertThat(keyFor("other.blob.core.windows.net")).isEmpty();
    assertThat(keyFor("sales.blob.example.test")).isEmpty();
    assertThat(keyFor("core.windows.net")).isEmpty();
  }

  private String keyFor(String host) {
    return WasbFileSystem.forBlobHost(host, keyOfSales).get(KEY + host, "");
  }
}
