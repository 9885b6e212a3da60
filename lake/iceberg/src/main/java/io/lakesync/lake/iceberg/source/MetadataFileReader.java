package io.lakesync.lake.iceberg.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.lakesync.lake.common.ReadRefusedException;
import java.io.UncheckedIOException;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.io.FileIO;

/** Reads one of a table's {@code metadata.json} files, and refuses a damaged one. */
final class MetadataFileReader {
  private MetadataFileReader() {}

  static TableMetadata read(FileIO io, String path) {
    try {
      return TableMetadataParser.read(io, path);
    } catch (IllegalArgumentException e) {
      throw new ReadRefusedException(
          "%s is damaged, or needs a newer LakeSync (%s). Restore the file, or upgrade."
              .formatted(path, e.getMessage()));
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof JsonProcessingException) {
        throw new ReadRefusedException(path + " is not whole JSON. Restore the file.");
      }
      throw e;
    }
  }
}
