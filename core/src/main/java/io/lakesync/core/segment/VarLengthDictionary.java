package io.lakesync.core.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.List;

/**
 * A dictionary of strings, bytes or decimals.
 *
 * @param data the values in order, with nothing between them
 * @param offsets where each value starts in the data, and where the last one ends
 */
public record VarLengthDictionary(
    StoredType type, ByteBuffer data, IntBuffer offsets, int size, int longest)
    implements SortedDictionary, VarLengthValues {
  private static final byte[] VARYING_LENGTH = ".vl;".getBytes(UTF_8);
  private static final int LAYOUT_VERSION = 1;
  private static final int HEADER_BYTES = 16;

  /** Reads strings as {@link #putTo} writes them. The view is only good for reading and joining. */
  static VarLengthDictionary viewOfStrings(ByteBuffer stored, int longest) {
    int size = stored.getInt(VARYING_LENGTH.length + Integer.BYTES);
    IntBuffer offsets = stored.slice(HEADER_BYTES, (size + 1) * Integer.BYTES).asIntBuffer();
    return new VarLengthDictionary(StoredType.STRING, stored, offsets, size, longest);
  }

  @Override
  public ByteBuffer slice(int id) {
    return data.slice(offsets.get(id), length(id));
  }

  @Override
  public int length(int id) {
    return offsets.get(id + 1) - offsets.get(id);
  }

  @Override
  public int compare(int id, SortedDictionary other, int otherId) {
    return compareBytes(id, (VarLengthDictionary) other, otherId);
  }

  /** Never padded to one length, since Pinot cannot tell the padding from a NUL in a string. */
  @Override
  public Path writeTo(Path file) throws IOException {
    return needsNoOffsets()
        ? BufferedFileOutput.toFile(file, 0, out -> out.put(data.slice(0, offsets.get(size))))
        : BufferedFileOutput.toFile(file, firstValue(), this::putTo);
  }

  /** Writes Pinot's layout for values of varying length. */
  void putTo(BufferedFileOutput out) {
    out.put(VARYING_LENGTH, 0, VARYING_LENGTH.length);
    out.putInt(LAYOUT_VERSION);
    out.putInt(size);
    out.putInt(HEADER_BYTES);
    int firstValue = firstValue();
    for (int id = 0; id <= size; id++) {
      out.putInt(firstValue + offsets.get(id));
    }
    out.put(data.slice(0, offsets.get(size)));
  }

  long storedBytes() {
    return (long) firstValue() + offsets.get(size);
  }

  @Override
  public SortedDictionary copyTo(ScratchMemory scratch) throws IOException {
    int bytes = offsets.get(size);
    return new VarLengthDictionary(
        type,
        scratch.mapped(bytes).put(0, data, 0, bytes),
        scratch.mappedInts(size + 1).put(0, offsets, 0, size + 1),
        size,
        longest);
  }

  @Override
  public SortedDictionary join(
      List<SortedDictionary> parts, List<IntBuffer> places, int size, ScratchMemory scratch)
      throws IOException {
    IntBuffer ends = scratch.mappedInts(size + 1);
    for (int part = 0; part < parts.size(); part++) {
      for (int id = 0; id < parts.get(part).size(); id++) {
        ends.put(places.get(part).get(id) + 1, parts.get(part).length(id));
      }
    }
    long end = 0;
    int longestOfAll = 0;
    for (int id = 1; id <= size; id++) {
      longestOfAll = Math.max(longestOfAll, ends.get(id));
      end += ends.get(id);
      ends.put(id, (int) end);
    }
    SegmentLimits.checkedBufferSize(end + (long) size * Integer.BYTES);
    ByteBuffer all = scratch.mapped(end);
    for (int part = 0; part < parts.size(); part++) {
      VarLengthDictionary from = (VarLengthDictionary) parts.get(part);
      for (int id = 0; id < from.size; id++) {
        int place = places.get(part).get(id);
        // Equal decimals may differ in scale, and so in length. The last part's is kept.
        if (from.length(id) == ends.get(place + 1) - ends.get(place)) {
          all.put(ends.get(place), from.data, from.offsets.get(id), from.length(id));
        }
      }
    }
    return new VarLengthDictionary(type, all, ends, size, longestOfAll);
  }

  /** Whether it has strings of one length with no NUL, which is Pinot's layout of fixed width. */
  private boolean needsNoOffsets() {
    int bytes = offsets.get(size);
    if (type != StoredType.STRING || longest == 0 || bytes != (long) size * longest) {
      return false;
    }
    for (int at = 0; at < bytes; at++) {
      if (data.get(at) == 0) {
        return false;
      }
    }
    return true;
  }

  private int firstValue() {
    return HEADER_BYTES + (size + 1) * Integer.BYTES;
  }
}
