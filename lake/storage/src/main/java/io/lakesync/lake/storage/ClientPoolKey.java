package io.lakesync.lake.storage;

import io.lakesync.lake.api.Location;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/**
 * The key of the pool of file system clients: everything that decides what a client may read.
 * Tables share clients only if their keys are equal, so rotated credentials or an edited site file
 * get new clients.
 *
 * @param store the scheme and host, so that a store that hangs does not hold up another
 * @param singleUse whether the credentials will not be used again, so that the clients are closed
 *     as soon as they are idle
 */
record ClientPoolKey(String store, Map<String, String> options, boolean singleUse) {
  private static final Pattern HADOOP_OPTION = Pattern.compile("(fs|dfs|ipc)\\..*");

  static ClientPoolKey of(Location location, boolean singleUse) {
    URI uri = new Path(location.uri()).toUri();
    Map<String, String> options = new HashMap<>();
    if ("hdfs".equals(uri.getScheme())) {
      options.putAll(HadoopSiteFiles.options());
    }
    location
        .options()
        .forEach(
            (key, value) -> {
              if (HADOOP_OPTION.matcher(key).matches()) {
                options.put(key, value);
              }
            });
    return new ClientPoolKey(
        uri.getScheme() + "://" + uri.getAuthority(), Map.copyOf(options), singleUse);
  }

  /** Omits the options, since they may hold secrets. */
  @Override
  public String toString() {
    return store;
  }
}
