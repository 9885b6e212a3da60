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
 * The real file systems for one {@link Access}, one per bucket. Hadoop's own cache is keyed by
 * bucket alone, so it would lend one table's credentials to another; with no cache at all, every
 * call would leave a client and its threads behind.
 */
final class Clients {
  private static final Logger LOG = LoggerFactory.getLogger(Clients.class);
  private static final String ID_KEY = "lakesync.storage.clients";
  private static final List<String> SCHEMES =
      List.of("file", "s3a", "s3", "s3n", "gs", "abfs", "abfss", "hdfs");
  private static final Duration IDLE_LIFE = Duration.ofMinutes(10);

  /** Guards itself, and every instance's lease count. */
  private static final Map<Access, Clients> POOL = new HashMap<>();

  private final String id = UUID.randomUUID().toString();
  private final Configuration real;
  private final Configuration front;
  private final Map<String, FileSystem> byBucket = new HashMap<>();
  private final boolean fleeting;
  private int leases;
  private long releasedAtNanos;

  private Clients(Access access) {
    fleeting = access.fleeting();
    real = HadoopSettings.of(access.options());
    HadoopSite.logInIfSecured(real);
    // The libraries get no credentials, so they cannot log or serialize them.
    front = HadoopSettings.of(Map.of());
    front.set(ID_KEY, id);
    for (String scheme : SCHEMES) {
      front.set("fs." + scheme + ".impl", ReadOnlyFileSystem.class.getName());
      front.setBoolean("fs." + scheme + ".impl.disable.cache", true);
    }
  }

  static Clients lease(Access access) {
    Clients leased;
    synchronized (POOL) {
      leased = POOL.computeIfAbsent(access, Clients::new);
      leased.leases++;
    }
    closeIdle();
    return leased;
  }

  private static void closeIdle() {
    List<Clients> idle;
    synchronized (POOL) {
      idle = POOL.values().stream().filter(Clients::hasOutlivedItsUse).toList();
      POOL.values().removeAll(idle);
    }
    idle.forEach(Clients::close);
  }

  /** The clients that a {@link #frontConfiguration} stands for. */
  static Clients behind(Configuration configuration) throws IOException {
    String wanted = configuration.get(ID_KEY);
    synchronized (POOL) {
      return POOL.values().stream()
          .filter(clients -> clients.id.equals(wanted))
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

  Configuration frontConfiguration() {
    return new Configuration(front);
  }

  FileSystem front(URI uri) throws IOException {
    return FileSystem.get(uri, front);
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

  private boolean hasOutlivedItsUse() {
    return leases == 0 && (fleeting || System.nanoTime() - releasedAtNanos > IDLE_LIFE.toNanos());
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
