package io.lakesync.lake.delta.kernel;

import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.CommitInfo;
import io.delta.kernel.internal.replay.DeltaLogFile;
import io.delta.kernel.internal.util.PartitionUtils;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * Calls to Delta Kernel's internal utilities, which may change with any release of Kernel. The only
 * other users of Kernel's internal classes are {@code DeltaDataFileLister}, {@code
 * DeletionVectorLoader} and {@code KernelLogSegmentResolver}.
 */
public final class KernelInternals {
  private KernelInternals() {}

  static Object partitionValue(DataType type, String text) {
    return PartitionUtils.literalForPartitionValue(type, text).getValue();
  }

  static ColumnVector stringVector(List<String> values) {
    return VectorUtils.buildColumnVector(values, StringType.STRING);
  }

  public static CloseableIterator<FileStatus> iteratorOf(FileStatus file) {
    return Utils.singletonCloseableIterator(file);
  }

  static <T> CloseableIterator<T> closeable(Iterator<T> elements) {
    return Utils.toCloseableIterator(elements);
  }

  /** The newest version that a commit, compaction or checkpoint file covers. */
  public static long lastVersionIn(FileStatus file) {
    return DeltaLogFile.forFileStatus(file).getVersion();
  }

  /** The time that a commit records for itself, in milliseconds since 1970. */
  public static Optional<Long> inCommitTimestamp(Engine engine, FileStatus commit) {
    return CommitInfo.tryReadCommitInfoFromDeltaFile(engine, commit)
        .flatMap(CommitInfo::getInCommitTimestamp);
  }
}
