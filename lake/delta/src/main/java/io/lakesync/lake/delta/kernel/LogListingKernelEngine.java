package io.lakesync.lake.delta.kernel;

import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.engine.DefaultFileSystemClient;
import io.delta.kernel.defaults.engine.DefaultJsonHandler;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * The engine with which Kernel chooses a version's log files. All that Kernel does then is to read
 * {@code _last_checkpoint} and list the log, and this engine answers both from what it is given.
 */
public final class LogListingKernelEngine extends DefaultEngine {
  private final FileIO files;
  private final LogFolder folder;
  private final Optional<Long> checkpointHint;

  /** The listing of a {@code _delta_log}. */
  public interface LogFolder {
    /** The files of this version and all later ones, in the order of their names. */
    Iterator<FileStatus> filesFrom(long version) throws IOException;
  }

  public LogListingKernelEngine(FileIO files, LogFolder folder, Optional<Long> checkpointHint) {
    super(files);
    this.files = files;
    this.folder = folder;
    this.checkpointHint = checkpointHint;
  }

  @Override
  public FileSystemClient getFileSystemClient() {
    return new DefaultFileSystemClient(files) {
      /** The path ends with a version, in the digits of the JVM's locale, and a dot. */
      @Override
      public CloseableIterator<FileStatus> listFrom(String path) {
        long version = Long.parseLong(path.substring(path.lastIndexOf('/') + 1, path.length() - 1));
        try {
          return KernelInternals.closeable(folder.filesFrom(version));
        } catch (IOException e) {
          // Kernel would take an IOException to mean that there is no checkpoint, and list again.
          throw new UncheckedIOException(e);
        }
      }
    };
  }

  @Override
  public JsonHandler getJsonHandler() {
    return new DefaultJsonHandler(files) {
      @Override
      public CloseableIterator<ColumnarBatch> readJsonFiles(
          CloseableIterator<FileStatus> lastCheckpoint, StructType schema, Optional<Predicate> hint)
          throws IOException {
        long version = checkpointHint.orElseThrow(FileNotFoundException::new);
        List<String> json = List.of("{\"version\":" + version + ",\"size\":0}");
        ColumnarBatch row = parseJson(KernelInternals.stringVector(json), schema, Optional.empty());
        return KernelInternals.closeable(List.of(row).iterator());
      }
    };
  }
}
