package io.lakesync.lake.storage;

import java.io.IOException;
import java.net.URI;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.azurebfs.SecureAzureBlobFileSystem;

/**
 * Reads {@code wasbs://} and {@code wasb://} paths, which Snowflake records, from Azure's Blob
 * endpoint. Hadoop has removed its own driver for them, so this uses the one for {@code abfss://},
 * always over TLS.
 */
public final class WasbFileSystem extends SecureAzureBlobFileSystem {
  @Override
  public void initialize(URI uri, Configuration configuration) throws IOException {
    String authority = String.valueOf(uri.getAuthority());
    super.initialize(
        uri, forBlobHost(authority.substring(authority.indexOf('@') + 1), configuration));
  }

  @Override
  public String getScheme() {
    return "wasbs";
  }

  /** Lets the settings for an account's DFS host, such as its key, serve its Blob host too. */
  static Configuration forBlobHost(String blobHost, Configuration configuration) {
    Configuration result = new Configuration(configuration);
    String dfsHost = blobHost.replaceFirst("^(\\w+)\\.blob\\.", "$1.dfs.");
    configuration
        .getValByRegex("^fs\\.azure\\..*\\." + Pattern.quote(dfsHost) + "$")
        .forEach(
            (key, value) ->
                result.setIfUnset(
                    key.substring(0, key.length() - dfsHost.length()) + blobHost, value));
    // The Blob endpoint also serves an account with a hierarchical namespace, but the driver
    // refuses to use it once it knows of one.
    result.setBoolean("fs.azure.account.hns.enabled." + blobHost, false);
    return result;
  }
}
