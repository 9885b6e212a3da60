package io.lakesync.pinot.table;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.pinot.common.utils.URIUtils;
import org.apache.pinot.spi.filesystem.PinotFS;
import org.apache.pinot.spi.filesystem.PinotFSFactory;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/** A table's folder in Pinot's deep store, where each segment is one file under its own name. */
public record DeepStore(URI folder) {
  public static DeepStore of(URI dataDir, String table) {
    return new DeepStore(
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

  public List<String> segments() throws IOException {
    return Arrays.stream(files().listFiles(folder, false))
        .map(path -> path.substring(path.lastIndexOf('/') + 1))
        .toList();
  }

  public void erase(String segment) throws IOException {
    if (files().exists(file(segment))) {
      files().delete(file(segment), true);
    }
  }

  private PinotFS files() {
    return PinotFSFactory.create(folder.getScheme());
  }
}
