package io.lakesync.core.segment;

/** Writes dictionary ids of a fixed number of bits each, the most significant bit first. */
final class BitPacker {
  private final BufferedFileOutput out;
  private final int bits;
  private long pending;
  private int pendingBits;

  BitPacker(BufferedFileOutput out, int bits) {
    this.out = out;
    this.bits = bits;
  }

  void pack(int[] ids, int count) {
    long word = pending;
    int held = pendingBits;
    for (int i = 0; i < count; i++) {
      word = word << bits | ids[i];
      held += bits;
      if (held >= Integer.SIZE) {
        held -= Integer.SIZE;
        out.putInt((int) (word >>> held));
      }
    }
    pending = word;
    pendingBits = held;
  }

  void finish() {
    long rest = pending << (Long.SIZE - pendingBits);
    for (int done = 0; done < pendingBits; done += Byte.SIZE) {
      out.putByte((int) (rest >>> (Long.SIZE - Byte.SIZE - done)));
    }
  }
}
