package io.lakesync.executor.segment;

import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.executor.rows.NumberedBatch;
import java.util.List;
import java.util.function.Consumer;

/**
 * Where one segment's rows come from: straight from the lake, or from a spool that holds several
 * partitions.
 *
 * @param converters one for each vector of the batches
 */
public record SegmentRowSource(List<StoredValueConverter> converters, Rows rows) {
  /** The rows, which can be gone through again. */
  public interface Rows {
    /** Hands over all batches, and returns what was found when they were read from the lake. */
    PartitioningSliceReader.Summary forEach(Consumer<NumberedBatch> sink) throws Exception;
  }
}
