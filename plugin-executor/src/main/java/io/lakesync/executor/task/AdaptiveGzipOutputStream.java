package io.lakesync.executor.task;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/**
 * Gzip at its fastest level. If the start of a write barely shrinks, as random bit-packed ids do,
 * the rest of that write is stored uncompressed, since deflate is slowest on just such data.
 */
final class AdaptiveGzipOutputStream extends GZIPOutputStream {
  /** Writes should be about this long. */
  static final int BLOCK_BYTES = 1 << 16;

  private static final int SAMPLE_BYTES = 1 << 12;
  private static final double MAX_USEFUL_RATIO = 0.96;

  AdaptiveGzipOutputStream(OutputStream out) throws IOException {
    super(out, BLOCK_BYTES, /* syncFlush= */ true);
  }

  @Override
  public synchronized void write(byte[] bytes, int from, int length) throws IOException {
    int sample = Math.min(length, SAMPLE_BYTES);
    long packed = deflate(bytes, from, sample, Deflater.BEST_SPEED);
    int level = packed > MAX_USEFUL_RATIO * sample ? Deflater.NO_COMPRESSION : Deflater.BEST_SPEED;
    deflate(bytes, from + sample, length - sample, level);
  }

  /** Returns how many bytes it made of these. */
  private long deflate(byte[] bytes, int from, int length, int level) throws IOException {
    def.setLevel(level);
    // A new level applies only after the next deflate call, so make that call with no input.
    flush();
    long before = def.getBytesWritten();
    super.write(bytes, from, length);
    flush();
    return def.getBytesWritten() - before;
  }
}
