package io.lakesync.executor.task;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Compresses each write as a zstd frame of its own. It takes the fastest level, except after a
 * frame that shrank to a third, as sorted text does. There a longer search for matches saves
 * another sixth; on ids and random strings it only costs time.
 */
final class AdaptiveZstdOutputStream extends FilterOutputStream {
  /** Writes should be about this long. */
  static final int FRAME_BYTES = 1 << 20;

  private static final int FASTEST = 1;
  private static final int THOROUGH = 3;

  private final ZstdCompressCtx zstd = new ZstdCompressCtx();
  private byte[] frame = {};
  private int level = FASTEST;

  AdaptiveZstdOutputStream(OutputStream out) {
    super(out);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    int most = Math.toIntExact(Zstd.compressBound(length));
    if (frame.length < most) {
      frame = new byte[most];
    }
    int size = zstd.setLevel(level).compressByteArray(frame, 0, most, bytes, from, length);
    out.write(frame, 0, size);
    level = size < length / 3 ? THOROUGH : FASTEST;
  }

  @Override
  public void close() throws IOException {
    try (zstd) {
      super.close();
    }
  }
}
