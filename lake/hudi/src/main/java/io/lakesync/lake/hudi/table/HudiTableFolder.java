package io.lakesync.lake.hudi.table;

import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Opens and lists a Hudi table's files by their paths relative to the table's root. */
public record HudiTableFolder(TableStorage storage, Path root) {
  public static final String METADATA = ".hoodie";

  /**
   * Resolves a relative path. The empty path is the root, which is also the only partition of an
   * unpartitioned table.
   */
  public Path path(String relative) {
    // Without "./", Hadoop would take a colon in the first folder's name for the end of a scheme.
    return new Path(root, "./" + relative);
  }

  /** The folder of a table that Hudi keeps inside this one, such as the metadata table. */
  public HudiTableFolder inner(String folder) {
    return new HudiTableFolder(storage, path(folder));
  }

  public static String join(String folder, String name) {
    return folder.isEmpty() ? name : folder + "/" + name;
  }

  public FileSystem fileSystem() throws IOException {
    return storage.fileSystem(root);
  }

  public FSDataInputStream open(String file) throws IOException {
    return fileSystem().open(path(file));
  }

  public byte[] read(String file) throws IOException {
    try (InputStream in = open(file)) {
      return in.readAllBytes();
    }
  }

  public boolean exists(String folder) throws IOException {
    return fileSystem().exists(path(folder));
  }

  public List<FileStatus> list(String folder) throws IOException {
    return List.of(fileSystem().listStatus(path(folder)));
  }

  public List<FileStatus> listIfPresent(String folder) throws IOException {
    return exists(folder) ? list(folder) : List.of();
  }
}
