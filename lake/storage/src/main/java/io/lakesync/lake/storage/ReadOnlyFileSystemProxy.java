package io.lakesync.lake.storage;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.hadoop.fs.Path;

/**
 * The file system that the formats' libraries get from Hadoop. It forwards reads to a pooled client
 * and refuses writes. Closing it leaves the client open.
 */
public final class ReadOnlyFileSystemProxy extends AbstractReadOnlyFileSystem {
  @SuppressWarnings("NullAway.Init") // Hadoop constructs a file system, then initializes it.
  private FileSystem real;

  @Override
  public void initialize(URI uri, Configuration configuration) throws IOException {
    super.initialize(uri, configuration);
    setConf(configuration);
    real = PooledFileSystems.ofProxyConfiguration(configuration).real(uri);
  }

  @Override
  public URI getUri() {
    return real.getUri();
  }

  @Override
  public String getScheme() {
    return getUri().getScheme();
  }

  @Override
  public Path makeQualified(Path path) {
    return real.makeQualified(path);
  }

  @Override
  public Path getWorkingDirectory() {
    return real.getWorkingDirectory();
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return real.open(path, bufferSize);
  }

  @Override
  public FutureDataInputStreamBuilder openFile(Path path) throws IOException {
    return real.openFile(path);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return real.getFileStatus(path);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return real.listStatus(path);
  }
}
