package io.lakesync.core.segment;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.List;

/**
 * The strings or bytes of a column that has no dictionary. They are read where they lie in the
 * spool, so an entry's number is its id.
 *
 * @param positions where each entry is in the spool
 */
record RawVarLengthSpoolReader(
    StoredType type,
    ColumnSpoolFile.Mapped spool,
    LongBuffer positions,
    int cardinality,
    int longest)
    implements VarLengthValues {
  /**
   * Finds the entries, and counts the distinct ones by their 64-bit hashes. Pinot needs that count
   * to size a bloom filter, or to give the column a dictionary later.
   */
  static RawVarLengthSpoolReader of(
      StoredType type,
      ColumnSpoolFile spool,
      List<ColumnSpoolFile.Chunk> chunks,
      int entries,
      ScratchMemory scratch)
      throws IOException {
    LongBuffer positions = scratch.longs(entries);
    int longest = 0;
    try (ColumnSpoolFile hashSpool = scratch.newSpool()) {
      FixedWidthDictionaryBuilder hashes =
          new FixedWidthDictionaryBuilder(StoredType.LONG, hashSpool);
      byte[] data =
          new byte
              [chunks.stream().mapToInt(ColumnSpoolFile.Chunk::bytes).max().orElse(0) + Long.BYTES];
      for (ColumnSpoolFile.Chunk chunk : chunks) {
        spool.read(chunk, data, 0);
        for (int at = 0; at < chunk.bytes(); ) {
          int length = BigEndianBytes.getInt(data, at);
          positions.put(chunk.start() + at);
          hashes.addWhole(ByteStringDeduplicator.hash(data, at + Integer.BYTES, length, 0));
          longest = Math.max(longest, length);
          at += Integer.BYTES + length;
        }
      }
      hashes.endChunk();
      hashSpool.flush();
      int distinct = hashes.rank(scratch).values().size();
      return new RawVarLengthSpoolReader(type, spool.map(), positions, distinct, longest);
    }
  }

  @Override
  public int size() {
    return positions.capacity();
  }

  @Override
  public ByteBuffer slice(int id) {
    return spool.valueAt(positions.get(id));
  }

  @Override
  public int length(int id) {
    return slice(id).remaining();
  }

  @Override
  public int compare(int id, int otherId) {
    return compareBytes(id, this, otherId);
  }
}
