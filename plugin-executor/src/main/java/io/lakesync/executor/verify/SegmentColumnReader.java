package io.lakesync.executor.verify;

import io.lakesync.core.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentColumnReader;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReaderContext;
import org.jspecify.annotations.Nullable;

/** Reads one column of a loaded segment, through the readers that queries use. */
final class SegmentColumnReader implements Closeable {
  private final ForwardIndexReader<ForwardIndexReaderContext> index;
  private final PinotSegmentColumnReader reader;

  /** For raw multi-value columns, which Pinot 0.11's column reader cannot read. */
  private final @Nullable ForwardIndexReaderContext context;

  @SuppressWarnings("unchecked") // An index is only given the context that it made.
  SegmentColumnReader(IndexSegment segment, String name) {
    index =
        (ForwardIndexReader<ForwardIndexReaderContext>)
            segment.getDataSource(name).getForwardIndex();
    if (index == null) {
      throw new Refusal(
          "Column \"%s\" has no forward index, so its values cannot be read. Enable that index."
              .formatted(name));
    }
    reader = new PinotSegmentColumnReader(segment, name);
    context = isRawMultiValue() ? index.createContext() : null;
  }

  boolean isNull(int row) {
    return reader.isNull(row);
  }

  Object value(int row) {
    if (!isRawMultiValue()) {
      return reader.getValue(row);
    }
    return switch (index.getStoredType()) {
      case INT -> Arrays.stream(index.getIntMV(row, context)).boxed().toArray();
      case LONG -> Arrays.stream(index.getLongMV(row, context)).boxed().toArray();
      case FLOAT -> {
        float[] values = index.getFloatMV(row, context);
        yield IntStream.range(0, values.length).mapToObj(i -> values[i]).toArray();
      }
      case DOUBLE -> Arrays.stream(index.getDoubleMV(row, context)).boxed().toArray();
      case BYTES -> index.getBytesMV(row, context);
      default -> index.getStringMV(row, context);
    };
  }

  @Override
  public void close() throws IOException {
    reader.close();
    if (context != null) {
      context.close();
    }
  }

  private boolean isRawMultiValue() {
    return !index.isSingleValue() && !index.isDictionaryEncoded();
  }
}
