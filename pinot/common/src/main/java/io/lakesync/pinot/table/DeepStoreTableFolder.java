package io.lakesync.pinot.table;

import io.lakesync.core.plan.provenance.SegmentNames;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.pinot.common.utils.URIUtils;
import org.apache.pinot.spi.filesystem.PinotFS;
import org.apache.pinot.spi.filesystem.PinotFSFactory;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/**
 * A table's folder in Pinot's deep store, where each segment is one file under its own name. A base
 * that can be masked has its row map beside it.
 */
public record DeepStoreTableFolder(URI folder) {
  private static final String ROW_MAP = ".rows";

  /** The name of the file that holds a base's row map. */
  public static String rowMapOf(String base) {
    return base + ROW_MAP;
  }

  public static DeepStoreTableFolder of(URI dataDir, String table) {
    return new DeepStoreTableFolder(
        URIUtils.getUri(dataDir.toString(), TableNameBuilder.extractRawTableName(table)));
  }

  /** On S3 a file appears whole or not at all, so a task and its twin may both write it. */
  public boolean takesDirectWrites() {
    return folder.getScheme().equals("s3") && PinotFSFactory.isSchemeSupported("s3");
  }

  public URI file(String segment) {
    return URIUtils.getUri(folder.toString(), URIUtils.encode(segment));
  }

  public void write(String segment, Path archive) throws Exception {
    files().copyFromLocalFile(archive.toFile(), file(segment));
  }

  /** Writes a small file. */
  public void write(String name, byte[] content) throws IOException {
    Path local = Files.createTempFile("lakesync-", null);
    try {
      write(name, Files.write(local, content));
    } catch (Exception e) {
      throw new IOException("Cannot write " + name + " to the deep store", e);
    } finally {
      Files.deleteIfExists(local);
    }
  }

  /** Reads a small file, if it exists. */
  public Optional<byte[]> read(String name) throws IOException {
    if (!files().exists(file(name))) {
      return Optional.empty();
    }
    try (InputStream in = files().open(file(name))) {
      return Optional.of(in.readAllBytes());
    }
  }

  /** The segments that have any file here. */
  public List<String> segments() throws IOException {
    if (!takesDirectWrites() && !files().exists(folder)) {
      return List.of();
    }
    return Arrays.stream(files().listFiles(folder, false))
        .map(path -> path.substring(path.lastIndexOf('/') + 1))
        .map(name -> name.endsWith(ROW_MAP) ? name.substring(0, name.lastIndexOf('.')) : name)
        .distinct()
        .toList();
  }

  /** Removes a segment's files. */
  public void erase(String segment) throws IOException {
    delete(segment);
    if (!SegmentNames.isMasked(segment) && !SegmentNames.isHead(segment)) {
      delete(rowMapOf(segment));
    }
  }

  /** Removes the folder itself, unless it has files. */
  public void removeIfEmpty() throws IOException {
    if (files().exists(folder) && segments().isEmpty()) {
      files().delete(folder, false);
    }
  }

  private void delete(String name) throws IOException {
    if (files().exists(file(name))) {
      files().delete(file(name), true);
    }
  }

  private PinotFS files() {
    return PinotFSFactory.create(folder.getScheme());
  }
}
