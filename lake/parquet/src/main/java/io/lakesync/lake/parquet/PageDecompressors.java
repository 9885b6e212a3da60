package io.lakesync.lake.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.lakesync.lake.common.ReadRefusedException;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/**
 * Decompresses Parquet pages. Each page gets a new array, so values may keep pointing into it.
 * Hadoop's codecs are not used, because they need a configuration for each file and another library
 * for LZ4.
 */
final class PageDecompressors implements CompressionCodecFactory {
  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return switch (codec) {
      case UNCOMPRESSED -> (HeapDecompressor) (page, size) -> page;
      case SNAPPY -> decompressor(PageDecompressors::snappy);
      case GZIP -> decompressor(PageDecompressors::gzip);
      case BROTLI -> decompressor(PageDecompressors::brotli);
      case ZSTD -> decompressor(PageDecompressors::zstd);
      case LZ4 -> decompressor(PageDecompressors::framedLz4);
      case LZ4_RAW -> decompressor(PageDecompressors::rawLz4);
      default ->
          throw new ReadRefusedException(
              "it is compressed with " + codec + ". Rewrite it with snappy, zstd, gzip or lz4.");
    };
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    throw new UnsupportedOperationException("LakeSync never writes to the lake");
  }

  @Override
  public void release() {}

  private static HeapDecompressor decompressor(Decompression inflation) {
    return (page, size) -> {
      byte[] out = new byte[size];
      byte[] in = new byte[Math.toIntExact(page.size())];
      new DataInputStream(page.toInputStream()).readFully(in);
      // A page of nulls may have no bytes at all, which no codec accepts as input.
      if (size > 0 && inflation.into(in, out) != size) {
        throw new IOException("a page does not have the size in its header");
      }
      return BytesInput.from(out);
    };
  }

  private static long snappy(byte[] in, byte[] out) throws IOException {
    // Check the length first: the native code writes as much as the stream claims, even past the
    // end of the array.
    int claimed = Snappy.uncompressedLength(in);
    return claimed == out.length ? Snappy.uncompress(in, 0, in.length, out, 0) : claimed;
  }

  private static long gzip(byte[] in, byte[] out) throws IOException {
    return drain(new GZIPInputStream(new ByteArrayInputStream(in), 8192), out);
  }

  private static long brotli(byte[] in, byte[] out) throws IOException {
    return drain(new BrotliInputStream(new ByteArrayInputStream(in)), out);
  }

  /** The number of bytes read, which is one too many if the stream has more than fit. */
  private static long drain(InputStream stream, byte[] out) throws IOException {
    try (stream) {
      return stream.readNBytes(out, 0, out.length) + stream.skip(1);
    }
  }

  private static long zstd(byte[] in, byte[] out) {
    return Zstd.decompressByteArray(out, 0, out.length, in, 0, in.length);
  }

  private static long rawLz4(byte[] in, byte[] out) {
    return new Lz4Decompressor().decompress(in, 0, in.length, out, 0, out.length);
  }

  /**
   * LZ4 in Hadoop's framing: each block has its uncompressed size, followed by chunks that each
   * start with their compressed size.
   */
  private static long framedLz4(byte[] in, byte[] out) {
    ByteBuffer frames = ByteBuffer.wrap(in);
    int done = 0;
    while (done < out.length) {
      int blockEnd = done + frames.getInt();
      while (done < blockEnd) {
        int size = frames.getInt();
        int start = frames.position();
        done += new Lz4Decompressor().decompress(in, start, size, out, done, out.length - done);
        frames.position(start + size);
      }
    }
    return done;
  }

  private interface Decompression {
    long into(byte[] in, byte[] out) throws IOException;
  }

  private interface HeapDecompressor extends BytesInputDecompressor {
    @Override
    default void decompress(ByteBuffer in, int inSize, ByteBuffer out, int outSize) {
      throw new UnsupportedOperationException("Pages are read on the heap");
    }

    @Override
    default void release() {}
  }
}
