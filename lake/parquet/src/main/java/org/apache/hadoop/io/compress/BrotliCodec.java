package org.apache.hadoop.io.compress;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets the formats' libraries read Parquet files that are compressed with Brotli. They all read
 * through parquet-java, which loads this class by its name.
 */
@SuppressWarnings("NullAway") // Hadoop allows a null decompressor, but does not declare it.
public final class BrotliCodec implements CompressionCodec {
  @Override
  public CompressionInputStream createInputStream(InputStream compressed) throws IOException {
    return new CompressionInputStream(new BrotliInputStream(compressed)) {
      @Override
      public int read() throws IOException {
        return in.read();
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        return in.read(bytes, offset, length);
      }

      @Override
      public void resetState() {}
    };
  }

  @Override
  public CompressionInputStream createInputStream(
      InputStream compressed, @Nullable Decompressor unused) throws IOException {
    return createInputStream(compressed);
  }

  /** Null, as each stream has a decoder of its own. */
  @Override
  public @Nullable Class<? extends Decompressor> getDecompressorType() {
    return null;
  }

  @Override
  public @Nullable Decompressor createDecompressor() {
    return null;
  }

  @Override
  public String getDefaultExtension() {
    return ".br";
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out) {
    throw readOnly();
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, Compressor compressor) {
    throw readOnly();
  }

  @Override
  public Class<? extends Compressor> getCompressorType() {
    throw readOnly();
  }

  @Override
  public Compressor createCompressor() {
    throw readOnly();
  }

  private static UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException("LakeSync never writes to the lake");
  }
}
