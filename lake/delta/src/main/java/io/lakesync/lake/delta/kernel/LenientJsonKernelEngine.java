package io.lakesync.lake.delta.kernel;

import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.engine.DefaultJsonHandler;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.hadoopio.HadoopFileIO;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Kernel's default engine, changed to read JSON log files through {@link JsonLogLineReader}. */
public final class LenientJsonKernelEngine extends DefaultEngine {
  private final FileIO files;

  public LenientJsonKernelEngine(Configuration configuration) {
    this(new HadoopFileIO(configuration));
  }

  private LenientJsonKernelEngine(FileIO files) {
    super(files);
    this.files = files;
  }

  /** The storage as this engine sees it. */
  public FileIO files() {
    return files;
  }

  @Override
  public JsonHandler getJsonHandler() {
    return new DefaultJsonHandler(files) {
      @Override
      public CloseableIterator<ColumnarBatch> readJsonFiles(
          CloseableIterator<FileStatus> paths, StructType schema, Optional<Predicate> hint) {
        return paths
            .flatMap(file -> JsonLogLineReader.open(files, file))
            .map(lines -> parseJson(KernelInternals.stringVector(lines), schema, Optional.empty()));
      }
    };
  }
}
