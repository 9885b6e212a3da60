package io.lakesync.lake.storage;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Location;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.AWSCredentialProviderList;
import org.apache.hadoop.fs.s3a.auth.CredentialProviderListFactory;

/**
 * Read-only access to the storage that holds one table. It holds a lease on pooled clients, so
 * close it when the table is closed.
 */
public final class TableStorage implements AutoCloseable {
  private final Location location;
  private final PooledFileSystems clients;
  private final AtomicBoolean closed = new AtomicBoolean();

  private TableStorage(Location location, boolean singleUse) {
    this.location = location;
    this.clients = PooledFileSystems.lease(ClientPoolKey.of(location, singleUse));
  }

  /** Opens the storage. No request is made until a file system is used. */
  public static TableStorage open(Location location) {
    return new TableStorage(location, false);
  }

  /**
   * Like {@link #open}, for credentials that will not be used again. Closing the storage also
   * closes its clients.
   */
  public static TableStorage openForSingleUse(Location location) {
    return new TableStorage(location, true);
  }

  /**
   * The AWS credential providers that the location's S3 options choose. The caller must close them.
   */
  public static AWSCredentialProviderList awsIdentity(Location location) throws IOException {
    return CredentialProviderListFactory.createAWSCredentialProviderList(
        URI.create("s3a://any"), HadoopConfigurationFactory.of(location.options()));
  }

  /** Whether the location has a file or folder of this name, such as a format's metadata folder. */
  public static boolean has(Location location, String name) {
    try (TableStorage storage = open(location)) {
      Path path = new Path(storage.root(), name);
      try {
        return storage.fileSystem(path).exists(path);
      } catch (IOException | RuntimeException e) {
        throw storage.explain(e);
      }
    }
  }

  /** The names of the folders directly in the location, in order. None if it does not exist. */
  public static List<String> foldersIn(Location location) {
    try (TableStorage storage = open(location)) {
      try {
        return Arrays.stream(storage.fileSystem(storage.root()).listStatus(storage.root()))
            .filter(FileStatus::isDirectory)
            .map(folder -> folder.getPath().getName())
            .sorted()
            .toList();
      } catch (FileNotFoundException e) {
        return List.of();
      } catch (IOException | RuntimeException e) {
        throw storage.explain(e);
      }
    }
  }

  /** The local folder for temporary files. */
  public java.nio.file.Path scratchFolder() {
    String temporary = System.getProperty("java.io.tmpdir");
    return java.nio.file.Path.of(location.options().getOrDefault("lakesync.scratch", temporary));
  }

  /** The table's root. */
  public Path root() {
    return new Path(location.uri());
  }

  /**
   * A new Hadoop configuration for a format's library. Every file system that Hadoop makes from it,
   * or from a copy of it, is read-only and uses this storage's clients.
   */
  public Configuration configuration() {
    return clients.proxyConfiguration();
  }

  /** A read-only file system for the path. It need not be closed. */
  public FileSystem fileSystem(Path path) throws IOException {
    return clients.proxy(path.toUri());
  }

  /**
   * The files in a folder whose names sort after {@code name}, in order. On S3 and GCS, the earlier
   * files are not even listed. A missing folder gives either no files or a {@link
   * java.io.FileNotFoundException}.
   */
  public List<ListedFile> filesAfter(Path folder, String name) throws IOException {
    return PartialFolderListing.of(clients.real(folder.toUri()), folder, "", name);
  }

  /** Like {@link #filesAfter}, for the files whose names start with any of the prefixes. */
  public List<ListedFile> filesStartingWith(Path folder, Set<String> prefixes) throws IOException {
    return PartialFolderListing.startingWith(clients.real(folder.toUri()), folder, prefixes);
  }

  /** Turns any failure to read this table into a message for the user. */
  public LakeException explain(Throwable failure) {
    return StorageErrorExplainer.explain(location, failure, CauseChain::rootMessage);
  }

  /**
   * Explains a failure of a format's own row reader. Unless the storage is at fault, it omits the
   * library's message, which may quote a row.
   */
  public LakeException explainLibraryFailure(Throwable failure, String library, String file) {
    return StorageErrorExplainer.explain(
        location,
        failure,
        causes ->
            "%s fails on %s (%s). If the file is sound, compare the mirror with Spark instead."
                .formatted(library, file, causes.root().getClass().getSimpleName()));
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      clients.release();
    }
  }
}
