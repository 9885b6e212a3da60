package io.lakesync.lake.storage;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** The base of LakeSync's Hadoop file systems, which refuses every operation that would write. */
abstract class AbstractReadOnlyFileSystem extends FileSystem {
  @Override
  public void setWorkingDirectory(Path path) {
    throw new UnsupportedOperationException("Tables share this file system's working directory");
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    throw refusal(path);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress)
      throws IOException {
    throw refusal(path);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    throw refusal(from);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    throw refusal(path);
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    throw refusal(path);
  }

  private static IOException refusal(Path path) {
    return new IOException("LakeSync never writes to the lake, but was about to change " + path);
  }
}
