package io.lakesync.lake.storage;

import com.google.api.services.storage.model.Objects;
import com.google.api.services.storage.model.StorageObject;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BufferedFSInputStream;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A read-only Hadoop file system for a GCS bucket. A folder exists if some object's name starts
 * with its path.
 */
public final class GcsFileSystem extends AbstractReadOnlyFileSystem {
  private static final int PAGE_ENTRIES = 1000;
  private static final int READ_AHEAD_BYTES = 2 << 20;

  @SuppressWarnings("NullAway.Init") // Hadoop constructs a file system, then initializes it.
  private URI root;

  @SuppressWarnings("NullAway.Init")
  private GcsBucketClient bucket;

  private static final class ObjectStatus extends FileStatus implements EtagSource {
    private static final long serialVersionUID = 1L;

    private final long generation;

    ObjectStatus(StorageObject object, Path path) {
      super(object.getSize().longValueExact(), false, 1, 0, object.getUpdated().getValue(), path);
      generation = object.getGeneration();
    }

    @Override
    public String getEtag() {
      return Long.toString(generation);
    }
  }

  @Override
  public void initialize(URI uri, Configuration configuration) throws IOException {
    super.initialize(uri, configuration);
    setConf(configuration);
    root = URI.create("gs://" + uri.getAuthority());
    bucket = new GcsBucketClient(uri.getAuthority(), configuration);
  }

  @Override
  public URI getUri() {
    return root;
  }

  @Override
  public Path getWorkingDirectory() {
    return path("");
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    StorageObject object = bucket.describe(key(path));
    int buffer = (int) Math.min(object.getSize().longValueExact() + 1, READ_AHEAD_BYTES);
    return new FSDataInputStream(
        new BufferedFSInputStream(new GcsInputStream(bucket, object), buffer));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    String key = key(path);
    if (key.isEmpty()) {
      return folder(key);
    }
    try {
      return new ObjectStatus(bucket.describe(key), path(key));
    } catch (FileNotFoundException noObject) {
      String next = null;
      do {
        Objects page = bucket.list(key + "/", "", 1, next);
        if (!orEmpty(page.getItems()).isEmpty() || !orEmpty(page.getPrefixes()).isEmpty()) {
          return folder(key);
        }
        next = page.getNextPageToken();
      } while (next != null);
      throw noObject;
    }
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus[] entries = listFrom(path, "", "");
    if (entries.length > 0) {
      return entries;
    }
    FileStatus itself = getFileStatus(path);
    return itself.isFile() ? new FileStatus[] {itself} : entries;
  }

  /**
   * A folder's entries whose names begin with {@code start}. Those that sort before {@code name}
   * may be omitted.
   */
  FileStatus[] listFrom(Path folder, String start, String name) throws IOException {
    String prefix = key(folder).isEmpty() ? "" : key(folder) + "/";
    List<FileStatus> entries = new ArrayList<>();
    String next = null;
    do {
      Objects page = bucket.list(prefix + start, start.isEmpty() ? name : "", PAGE_ENTRIES, next);
      // Skip the object with the folder's own name, which Hadoop's writers use as a marker.
      orEmpty(page.getItems()).stream()
          .filter(object -> !object.getName().equals(prefix))
          .forEach(object -> entries.add(new ObjectStatus(object, path(object.getName()))));
      // Skip the nameless folder that a doubled slash makes, whose path would be its parent's.
      orEmpty(page.getPrefixes()).stream()
          .filter(child -> !child.equals(prefix + "/"))
          .forEach(child -> entries.add(folder(child)));
      next = page.getNextPageToken();
    } while (next != null);
    return entries.toArray(FileStatus[]::new);
  }

  private FileStatus folder(String key) {
    return new FileStatus(0, true, 1, 0, 0, path(key));
  }

  private String key(Path path) {
    return makeQualified(path).toUri().getPath().replaceAll("^/|/$", "");
  }

  private Path path(String key) {
    return new Path(root.getScheme(), root.getAuthority(), "/" + key);
  }

  /** GCS omits an empty list from its response. */
  private static <T> List<T> orEmpty(@Nullable List<T> listed) {
    return listed == null ? List.of() : listed;
  }
}
