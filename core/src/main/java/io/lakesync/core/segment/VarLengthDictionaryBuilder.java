package io.lakesync.core.segment;

import static io.lakesync.core.segment.DecimalBytes.SCALE_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.segment.ColumnSpoolFile.Chunk;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;

/**
 * The entries of a column of strings, bytes or decimals. Each is spooled as its length, and then
 * the bytes that Pinot stores.
 */
final class VarLengthDictionaryBuilder extends DictionaryBuilder {
  /** Besides its bytes, which are there twice: as they came, and in order. */
  private static final int HEAP_PER_ENTRY = 32;

  private int longest;

  VarLengthDictionaryBuilder(StoredType type, ColumnSpoolFile spool) {
    super(type, spool);
  }

  int addBytes(byte[] data, int from, int length) {
    int entry = begin(length);
    out.put(data, from, length);
    return entry;
  }

  int addDecimal(long unscaled, int scale) {
    int length = DecimalBytes.unscaledLength(unscaled);
    int entry = beginDecimal(length, scale);
    out.putLastBytes(unscaled, length);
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
  int add(Object value) {
    byte[] stored =
        switch (type) {
          case STRING -> ((String) value).getBytes(UTF_8);
          case BIG_DECIMAL -> DecimalBytes.of((BigDecimal) value);
          default -> (byte[]) value;
        };
    return addBytes(stored, 0, stored.length);
  }

  @Override
  int addApart(Object value) {
    return add(value);
  }

  int longest() {
    return longest;
  }

  @Override
  void noteHazards(NanNulAndLongValueTracker hazards, int column) {
    hazards.addLength(column, longest);
  }

  /** The entries as they are, for a column that gets no dictionary. */
  ValuesWithEntryIds<RawVarLengthSpoolReader> unsorted(ScratchMemory scratch) throws IOException {
    RawVarLengthSpoolReader values =
        RawVarLengthSpoolReader.of(type, spool, chunks, size(), scratch);
    IntBuffer ids = scratch.ints(size());
    for (int entry = 0; entry < size(); entry++) {
      ids.put(entry, entry);
    }
    return new ValuesWithEntryIds<>(values, ids);
  }

  @Override
  long heapToRank(Chunk chunk) {
    return (long) chunk.count() * HEAP_PER_ENTRY + 2L * chunk.bytes();
  }

  @Override
  ValuesWithEntryIds<SortedDictionary> rankOnHeap(List<Chunk> run, int entries) {
    // Values are read eight bytes at a time, also at the end.
    byte[] data = new byte[run.stream().mapToInt(Chunk::bytes).sum() + Long.BYTES];
    int[] starts = new int[entries];
    int entry = 0;
    int end = 0;
    for (Chunk chunk : run) {
      spool.read(chunk, data, end);
      for (int last = entry + chunk.count(); entry < last; entry++) {
        starts[entry] = end + Integer.BYTES;
        end += Integer.BYTES + BigEndianBytes.getInt(data, end);
      }
    }
    return type == StoredType.BIG_DECIMAL
            && longest <= SCALE_BYTES + Long.BYTES
            && entries > 0
            && ByteStringDictionarySorter.haveOneScale(data, starts)
        ? rankAsLongs(data, starts)
        : ByteStringDictionarySorter.rank(type, data, starts, longest);
  }

  /** Decimals of one scale sort as their unscaled values do. Both arrays are used up. */
  private ValuesWithEntryIds<SortedDictionary> rankAsLongs(byte[] data, int[] starts) {
    char scale = BigEndianBytes.getChar(data, starts[0]);
    long[] keys = new long[starts.length];
    for (int entry = 0; entry < keys.length; entry++) {
      int length = ByteStringDictionarySorter.lengthAt(data, starts[entry]) - SCALE_BYTES;
      keys[entry] =
          BigEndianBytes.getLong(data, starts[entry] + SCALE_BYTES)
              >> (Long.SIZE - length * Byte.SIZE);
    }
    int distinct = LongKeyRanker.rank(keys, starts);
    int[] offsets = new int[distinct + 1];
    int longestHere = 0;
    for (int id = 0; id < distinct; id++) {
      int length = DecimalBytes.unscaledLength(keys[id]);
      BigEndianBytes.putChar(data, offsets[id], scale);
      BigEndianBytes.putLong(
          data, offsets[id] + SCALE_BYTES, keys[id] << (Long.SIZE - length * Byte.SIZE));
      offsets[id + 1] = offsets[id] + SCALE_BYTES + length;
      longestHere = Math.max(longestHere, SCALE_BYTES + length);
    }
    return new ValuesWithEntryIds<>(
        new VarLengthDictionary(
            type, ByteBuffer.wrap(data), IntBuffer.wrap(offsets), distinct, longestHere),
        IntBuffer.wrap(starts));
  }

  private int beginDecimal(int unscaledLength, int scale) {
    int entry = begin(SCALE_BYTES + unscaledLength);
    out.putLastBytes(scale, SCALE_BYTES);
    return entry;
  }

  private int begin(int length) {
    int entry = beginEntry();
    out.putInt(length);
    longest = Math.max(longest, length);
    return entry;
  }
}
