package io.lakesync.lake.iceberg.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.lakesync.lake.common.ReadRefusedException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.hadoop.HadoopInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Iceberg's {@link FileIO} on top of LakeSync's read-only file systems. */
record ReadOnlyFileIo(TableMetadataSource source) implements FileIO {
  TableMetadata metadata(String path) {
    try {
      return TableMetadataParser.read(this, path);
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
