package io.lakesync.executor.segment;

import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.lake.api.Batch;
import java.util.List;
import java.util.function.Consumer;

/** The rows of one segment, as a builder takes them: filtered, transformed and routed already. */
public interface BatchStream {
  /** One for each Pinot column. It makes the stored values out of the vector at its position. */
  List<StoredValueConverter> converters();

  /** Hands over all batches, from one thread at a time. A build calls it once. */
  void forEach(Consumer<Batch> sink) throws Exception;
}
