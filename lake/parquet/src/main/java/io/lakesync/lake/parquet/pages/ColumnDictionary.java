package io.lakesync.lake.parquet.pages;

import io.lakesync.lake.api.Vector;
import java.nio.ByteBuffer;
import org.apache.parquet.schema.PrimitiveType;

/**
 * The dictionary of a column chunk.
 *
 * @param values the entries, as a {@link ValueBuffer} gives them
 * @param longest the length of the longest entry, or 0 if the entries are numbers
 */
public record ColumnDictionary(Vector values, int size, int longest) {
  static ColumnDictionary decode(PrimitiveType type, ByteBuffer page, int size) {
    if (size > page.remaining()) {
      throw PackedBitsReader.tooFewValues();
    }
    ValueBuffer entries = ValueBuffer.of(type, size, page.remaining());
    entries.append(new PlainValueDecoder(type, page), size);
    Vector values = entries.first(size);
    int longest = 0;
    if (values instanceof Vector.Bytes binaries) {
      for (int i = 0; i < size; i++) {
        longest = Math.max(longest, binaries.offsets()[i + 1] - binaries.offsets()[i]);
      }
    }
    return new ColumnDictionary(values, size, longest);
  }

  /** As {@link PageValueDecoder#binariesWithin}, for any entries. */
  int entriesWithin(int count, long bytes) {
    return (int) Math.min(count, bytes / Math.max(1, longest) + 1);
  }
}
