package io.lakesync.lake.parquet.pages;

import io.lakesync.lake.api.Vector;
import java.nio.ByteBuffer;

/** Decodes a dictionary-encoded data page, either to its ids or to the entries that they name. */
final class DictionaryEncodedValueDecoder implements PageValueDecoder {
  private static final int IDS_AT_ONCE = 512;

  private final ColumnDictionary dictionary;
  private final RleHybridDecoder ids;
  private final int[] block = new int[IDS_AT_ONCE];

  DictionaryEncodedValueDecoder(ColumnDictionary dictionary, ByteBuffer page) {
    this.dictionary = dictionary;
    this.ids = new RleHybridDecoder(page, page.get());
  }

  /** Decodes the next ids into {@code into[from, to)}. */
  void readIds(int[] into, int from, int to) {
    ids.read(into, from, to);
    int last = dictionary.size() - 1;
    int signs = 0;
    for (int i = from; i < to; i++) {
      signs |= into[i] | (last - into[i]);
    }
    if (signs < 0) {
      throw new IllegalStateException("a page names an entry that its dictionary lacks");
    }
  }

  @Override
  public void readNumbers(long[] into, int from, int to) {
    long[] entries = ((Vector.Longs) dictionary.values()).values();
    for (int at = from; at < to; at += IDS_AT_ONCE) {
      int count = Math.min(IDS_AT_ONCE, to - at);
      ids.read(block, 0, count);
      for (int i = 0; i < count; i++) {
        into[at + i] = entries[block[i]];
      }
    }
  }

  @Override
  public void readBinaries(BinaryValueBuffer into, int count) {
    Vector.Bytes entries = (Vector.Bytes) dictionary.values();
    int[] offsets = entries.offsets();
    for (int i = 0; i < count; i++) {
      int id = ids.next();
      into.add(entries.data(), offsets[id], offsets[id + 1] - offsets[id]);
    }
  }

  @Override
  public int binariesWithin(int count, long bytes) {
    return dictionary.entriesWithin(count, bytes);
  }
}
