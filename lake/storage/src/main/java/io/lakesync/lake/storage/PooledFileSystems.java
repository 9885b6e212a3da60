package io.lakesync.lake.storage;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The pooled Hadoop file systems for one {@link ClientPoolKey}, one for each bucket. Hadoop's own
 * cache is keyed by bucket alone, so it would lend one table's credentials to another. With no
 * cache at all, every call would leak a client and its threads.
 */
final class PooledFileSystems {
  private static final Logger LOG = LoggerFactory.getLogger(PooledFileSystems.class);
  private static final String ID_KEY = "lakesync.storage.clients";
  private static final List<String> SCHEMES =
      List.of("file", "s3a", "s3", "s3n", "gs", "abfs", "abfss", "wasb", "wasbs", "hdfs");
  private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(10);

  /** The lock on this map also guards every instance's lease count. */
  private static final Map<ClientPoolKey, PooledFileSystems> POOL = new HashMap<>();

  private final String id = UUID.randomUUID().toString();
  private final Configuration real;
  private final Configuration proxy;
  private final Map<String, FileSystem> byBucket = new HashMap<>();
  private final boolean singleUse;
  private int leases;
  private long releasedAtNanos;

  private PooledFileSystems(ClientPoolKey access) {
    singleUse = access.singleUse();
    real = HadoopConfigurationFactory.of(access.options());
    HadoopKerberosEnabler.logInIfSecured(real);
    // The libraries' configuration has no credentials, so they cannot log or serialize any.
    proxy = HadoopConfigurationFactory.of(Map.of());
    proxy.set(ID_KEY, id);
    for (String scheme : SCHEMES) {
      proxy.set("fs." + scheme + ".impl", ReadOnlyFileSystemProxy.class.getName());
      proxy.setBoolean("fs." + scheme + ".impl.disable.cache", true);
    }
  }

  static PooledFileSystems lease(ClientPoolKey access) {
    PooledFileSystems leased;
    synchronized (POOL) {
      leased = POOL.computeIfAbsent(access, PooledFileSystems::new);
      leased.leases++;
    }
    closeIdle();
    return leased;
  }

  private static void closeIdle() {
    List<PooledFileSystems> idle;
    synchronized (POOL) {
      idle = POOL.values().stream().filter(PooledFileSystems::isExpired).toList();
      POOL.values().removeAll(idle);
    }
    idle.forEach(PooledFileSystems::close);
  }

  /** Finds the instance that made this {@link #proxyConfiguration}. */
  static PooledFileSystems ofProxyConfiguration(Configuration configuration) throws IOException {
    String requested = configuration.get(ID_KEY);
    synchronized (POOL) {
      return POOL.values().stream()
          .filter(clients -> clients.id.equals(requested))
          .findAny()
          .orElseThrow(() -> new IOException("The table's storage has been closed"));
    }
  }

  void release() {
    synchronized (POOL) {
      leases--;
      releasedAtNanos = System.nanoTime();
    }
    closeIdle();
  }

  Configuration proxyConfiguration() {
    return new Configuration(proxy);
  }

  FileSystem proxy(URI uri) throws IOException {
    return FileSystem.get(uri, proxy);
  }

  synchronized FileSystem real(URI uri) throws IOException {
    String bucket = uri.getScheme() + "://" + uri.getAuthority();
    FileSystem known = byBucket.get(bucket);
    if (known == null) {
      known = FileSystem.newInstance(uri, real);
      byBucket.put(bucket, known);
    }
    return known;
  }

  private boolean isExpired() {
    return leases == 0
        && (singleUse || System.nanoTime() - releasedAtNanos > IDLE_TIMEOUT.toNanos());
  }

  private synchronized void close() {
    for (FileSystem fileSystem : byBucket.values()) {
      try {
        fileSystem.close();
      } catch (IOException e) {
        LOG.warn("Could not close the idle client for {}", fileSystem.getUri(), e);
      }
    }
  }
}
