package io.lakesync.testing.spark;

import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Hadoop's local file system, without the {@code chmod} and {@code ls} processes that it starts to
 * set and read each file's permissions.
 */
public final class NoChmodFileSystem extends LocalFileSystem {
  public NoChmodFileSystem() {
    super(
        new RawLocalFileSystem() {
          @Override
          public void setPermission(Path file, FsPermission permission) {}

          @Override
          public FileStatus getFileStatus(Path file) throws IOException {
            FileStatus status = super.getFileStatus(file);
            return new FileStatus(
                status.getLen(),
                status.isDirectory(),
                status.getReplication(),
                status.getBlockSize(),
                status.getModificationTime(),
                status.getPath());
          }
        });
  }
}
