package io.lakesync.lake.parquet.pages;

/** Decodes booleans in the RLE encoding, as version 2 pages store them. */
record RleBooleanDecoder(RleHybridDecoder bits) implements PageValueDecoder {
  @Override
  public void readNumbers(long[] into, int from, int to) {
    for (int i = from; i < to; i++) {
      into[i] = bits.next() & 1;
    }
  }
}
