package io.lakesync.lake.iceberg.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.lakesync.lake.common.Refusal;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.hadoop.HadoopInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Gives Iceberg's library the read-only file systems of a source. */
record StorageIo(Source source) implements FileIO {
  TableMetadata metadata(String path) {
    try {
      return TableMetadataParser.read(this, path);
    } catch (IllegalArgumentException e) {
      throw new Refusal(
          "%s is damaged, or needs a newer LakeSync (%s). Restore the file, or upgrade."
              .formatted(path, e.getMessage()));
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof JsonProcessingException) {
        throw new Refusal(path + " is not whole JSON. Restore the file.");
      }
      throw e;
    }
  }

  @Override
  public InputFile newInputFile(String path) {
    return HadoopInputFile.fromLocation(path, configuration(path));
  }

  @Override
  public InputFile newInputFile(String path, long length) {
    return HadoopInputFile.fromLocation(path, length, configuration(path));
  }

  @Override
  public OutputFile newOutputFile(String path) {
    throw new UnsupportedOperationException("LakeSync never writes to the lake");
  }

  @Override
  public void deleteFile(String path) {
    throw new UnsupportedOperationException("LakeSync never writes to the lake");
  }

  private Configuration configuration(String path) {
    return source.storageOf(path).configuration();
  }
}
