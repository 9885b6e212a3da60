package io.lakesync.lake.parquet.pages;

import io.lakesync.lake.api.Vector;
import java.util.BitSet;
import org.apache.parquet.schema.PrimitiveType;

/**
 * Collects the stored values of a column, without nulls, from one page or several. It gives out
 * copies of them as vectors, in the forms that {@link PageValueDecoder} describes.
 */
public interface ValueBuffer {
  /**
   * A buffer for up to {@code capacity} values of a physical type.
   *
   * @param expectedBytes the room to begin with, if the values are binaries
   */
  static ValueBuffer of(PrimitiveType type, int capacity, int expectedBytes) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN, INT32, INT64, FLOAT, DOUBLE -> new NumberValueBuffer(capacity);
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> new BinaryValueBuffer(capacity, expectedBytes);
    };
  }

  /**
   * How many of a page's next {@code count} values to append, so that the buffer passes this many
   * bytes by at most one value. It is 0 only if the buffer has passed them.
   */
  default int roomFor(PageValueDecoder page, int count, long bytes) {
    return count;
  }

  void append(PageValueDecoder page, int count);

  /** A vector of the first values. */
  Vector first(int count);

  /** The place that stands for a null in {@link #gather}. */
  int nullPlace();

  /** A vector whose row {@code i} has the value at {@code places[i]}. Values keep their order. */
  Vector gather(int[] places, int rows, BitSet nulls);

  /** Removes the first values. */
  void drop(int count);
}
