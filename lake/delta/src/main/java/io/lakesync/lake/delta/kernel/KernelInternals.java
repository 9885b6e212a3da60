package io.lakesync.lake.delta.kernel;

import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.internal.util.PartitionUtils;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.util.List;

/**
 * Calls to Delta Kernel's internal utilities, which may change with any release of Kernel. The only
 * other user of Kernel's internal classes is {@code DeltaLog}.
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
}
