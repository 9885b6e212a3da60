package io.lakesync.lake.parquet.pages;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.lakesync.lake.common.ReadRefusedException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * Decompresses the pages of one column chunk, all into the same array. Hadoop's codecs are not
 * used, because they need a configuration for each file and another library for LZ4.
 */
@SuppressWarnings("ByteBufferBackingArray") // Pages are on the heap, and their offset is added.
final class PageDecompressor {
  private final @Nullable Codec codec;
  private byte[] out = {};

  private interface Codec {
    /** Writes at most {@code size} bytes, and returns how many the input holds. */
    long decompress(ByteBuffer in, byte[] out, int size) throws IOException;
  }

  PageDecompressor(CompressionCodecName name) {
    codec =
        switch (name) {
          case UNCOMPRESSED -> null;
          case SNAPPY -> PageDecompressor::snappy;
          case GZIP -> (in, to, size) -> drain(new GZIPInputStream(stream(in), 8192), to, size);
          case BROTLI -> (in, to, size) -> drain(new BrotliInputStream(stream(in)), to, size);
          case ZSTD -> PageDecompressor::zstd;
          case LZ4 -> PageDecompressor::framedLz4;
          case LZ4_RAW -> (in, to, size) -> lz4(in, in.remaining(), to, 0, size);
          default ->
              throw new ReadRefusedException(
                  "it is compressed with " + name + ". Rewrite it with snappy, zstd, gzip or lz4.");
        };
  }

  /** The result stays valid until the next call. */
  ByteBuffer decompress(ByteBuffer page, int size) throws IOException {
    if (codec == null) {
      return page;
    }
    if (out.length < size) {
      out = new byte[size];
    }
    // A page of nulls may have no bytes at all, which no codec accepts as input.
    if (size != 0 && codec.decompress(page, out, size) != size) {
      throw new IOException("a page does not have the size in its header");
    }
    return ByteBuffer.wrap(out, 0, size).slice();
  }

  private static long snappy(ByteBuffer in, byte[] out, int size) throws IOException {
    // Check the length first: the native code writes as much as the stream claims, even past the
    // end of the array.
    int claimed = Snappy.uncompressedLength(in.array(), start(in), in.remaining());
    return claimed == size && size > 0
        ? Snappy.uncompress(in.array(), start(in), in.remaining(), out, 0)
        : -1;
  }

  /** The number of bytes read, which is one too many if the stream has more than fit. */
  private static long drain(InputStream stream, byte[] out, int size) throws IOException {
    try (stream) {
      return stream.readNBytes(out, 0, size) + stream.skip(1);
    }
  }

  private static long zstd(ByteBuffer in, byte[] out, int size) {
    return Zstd.decompressByteArray(out, 0, size, in.array(), start(in), in.remaining());
  }

  /**
   * LZ4 in Hadoop's framing: each block has its uncompressed size, followed by chunks that each
   * start with their compressed size.
   */
  private static long framedLz4(ByteBuffer in, byte[] out, int size) {
    ByteBuffer frames = in.slice().order(ByteOrder.BIG_ENDIAN);
    int done = 0;
    while (done < size) {
      int blockEnd = done + frames.getInt();
      while (done < blockEnd) {
        done += lz4(frames, frames.getInt(), out, done, size);
      }
    }
    return done;
  }

  private static int lz4(ByteBuffer in, int length, byte[] out, int from, int to) {
    int start = start(in);
    in.position(in.position() + length);
    return new Lz4Decompressor().decompress(in.array(), start, length, out, from, to - from);
  }

  private static InputStream stream(ByteBuffer in) {
    return new ByteArrayInputStream(in.array(), start(in), in.remaining());
  }

  private static int start(ByteBuffer in) {
    return in.arrayOffset() + in.position();
  }
}
