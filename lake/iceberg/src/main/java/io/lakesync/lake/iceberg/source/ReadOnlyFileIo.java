package io.lakesync.lake.iceberg.source;

import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.hadoop.HadoopInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Iceberg's {@link FileIO} on top of LakeSync's read-only file systems. */
record ReadOnlyFileIo(TableMetadataAndStorage source) implements FileIO {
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
