package io.lakesync.lake.storage;

import io.lakesync.lake.api.Location;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/**
 * Everything that decides what a client may read. Tables share clients only when this is equal, so
 * a rotated key or an edited site file makes new ones.
 *
 * @param store the scheme and host, so that a store that hangs holds up no other
 * @param fleeting whether the keys are not expected again, so that no idle client waits for them
 */
record Access(String store, Map<String, String> options, boolean fleeting) {
  private static final Pattern HADOOP_OPTION = Pattern.compile("(fs|dfs|ipc)\\..*");

  static Access to(Location location, boolean fleeting) {
    URI uri = new Path(location.uri()).toUri();
    Map<String, String> options = new HashMap<>();
    if ("hdfs".equals(uri.getScheme())) {
      options.putAll(HadoopSite.options());
    }
    location
        .options()
        .forEach(
            (key, value) -> {
              if (HADOOP_OPTION.matcher(key).matches()) {
                options.put(key, value);
              }
            });
    return new Access(uri.getScheme() + "://" + uri.getAuthority(), Map.copyOf(options), fleeting);
  }

  /** Leaves the options out. */
  @Override
  public String toString() {
    return store;
  }
}
