package io.lakesync.testing.spark;

import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Hadoop's local file system, without the {@code chmod} process that it starts for each file. */
public final class NoChmodFileSystem extends LocalFileSystem {
  public NoChmodFileSystem() {
    super(
        new RawLocalFileSystem() {
          @Override
          public void setPermission(Path file, FsPermission permission) {}
        });
  }
}
