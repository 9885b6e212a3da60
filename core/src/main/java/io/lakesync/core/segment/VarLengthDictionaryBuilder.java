package io.lakesync.core.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;

/** The entries of a column of strings, bytes or decimals, each as the bytes that Pinot stores. */
final class VarLengthDictionaryBuilder implements DictionaryBuilder {
  private static final int HEAP_PER_ENTRY = 56;

  private final StoredType type;
  private final BufferedFileOutput out;
  private int size;
  private long bytes;
  private int longest;

  VarLengthDictionaryBuilder(StoredType type, BufferedFileOutput out) {
    this.type = type;
    this.out = out;
  }

  int addBytes(byte[] data, int from, int length) {
    int entry = begin(length);
    out.put(data, from, length);
    return entry;
  }

  int addDecimal(long unscaled, int scale) {
    int length = (Long.SIZE - Long.numberOfLeadingZeros(unscaled ^ (unscaled >> 63))) / 8 + 1;
    int entry = beginDecimal(length, scale);
    for (int i = length - 1; i >= 0; i--) {
      out.putByte((int) (unscaled >> (i * Byte.SIZE)));
    }
    return entry;
  }

  /** Takes two's complement of any width, and keeps the shortest, as a {@code BigInteger} does. */
  int addDecimal(byte[] data, int from, int to, int scale) {
    int first = from;
    while (first + 1 < to && data[first] == data[first + 1] >> 7) {
      first++;
    }
    int entry = beginDecimal(to - first, scale);
    out.put(data, first, to - first);
    return entry;
  }

  @Override
  public int add(Object value) {
    byte[] stored =
        switch (type) {
          case STRING -> ((String) value).getBytes(UTF_8);
          case BIG_DECIMAL -> VarLengthDictionary.toBytes((BigDecimal) value);
          default -> (byte[]) value;
        };
    return addBytes(stored, 0, stored.length);
  }

  @Override
  public int addApart(Object value) {
    return add(value);
  }

  @Override
  public int size() {
    return size;
  }

  int longest() {
    return longest;
  }

  @Override
  public void noteHazards(NanNulAndLongValueTracker hazards, int column) {
    hazards.addLength(column, longest);
  }

  @Override
  public long heapToRank() {
    return (long) size * HEAP_PER_ENTRY + bytes;
  }

  @Override
  public Ranked rank(ColumnSpoolFile.Track written, boolean ampleHeap) {
    DistinctByteStringCollector distinct = new DistinctByteStringCollector(size, bytes, ampleHeap);
    int[] ids = new int[size];
    int[] done = {0};
    written.forEach(
        chunk -> {
          int entry = done[0];
          for (int at = 0; at < chunk.limit(); entry++) {
            int length = chunk.getInt(at);
            ids[entry] =
                distinct.add(chunk.array(), chunk.arrayOffset() + at + Integer.BYTES, length);
            at += Integer.BYTES + length;
          }
          done[0] = entry;
        });
    Ranked ranked = distinct.sorted(type, longest);
    int[] places = ranked.ids();
    for (int entry = 0; entry < size; entry++) {
      ids[entry] = places[ids[entry]];
    }
    return new Ranked(ranked.dictionary(), ids);
  }

  private int beginDecimal(int unscaledLength, int scale) {
    int entry = begin(VarLengthDictionary.SCALE_BYTES + unscaledLength);
    out.putByte(scale >> Byte.SIZE);
    out.putByte(scale);
    return entry;
  }

  private int begin(int length) {
    out.putInt(length);
    bytes += length;
    longest = Math.max(longest, length);
    return size++;
  }
}
