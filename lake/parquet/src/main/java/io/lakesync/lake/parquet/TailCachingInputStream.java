package io.lakesync.lake.parquet;

import io.lakesync.lake.storage.TableStorage;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Options.OpenFileOptions;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.FutureIO;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file with range requests, and caches its tail. The footer, or the whole of a small file,
 * thus costs one request.
 */
final class TailCachingInputStream extends InputStream {
  private static final int TAIL_BYTES = 64 << 10;

  private final Path path;
  private final FSDataInputStream in;
  private final long origin;
  private final long length;
  private byte[] tail = {};
  private long position;
  private @Nullable IOException storageFault;

  private TailCachingInputStream(Path path, FSDataInputStream in, long origin, long length) {
    this.path = path;
    this.in = in;
    this.origin = origin;
    this.length = length;
  }

  static TailCachingInputStream open(TableStorage storage, Path path, long origin, long length)
      throws IOException {
    FSDataInputStream in =
        FutureIO.awaitFuture(
            storage
                .fileSystem(path)
                .openFile(path)
                .optLong(OpenFileOptions.FS_OPTION_OPENFILE_LENGTH, origin + length)
                .opt(OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY, "random")
                .build());
    return new TailCachingInputStream(path, in, origin, length);
  }

  /**
   * Rethrows the storage's failure, if there was one. Parquet's library reports a failed request in
   * the same way as a damaged footer.
   */
  void throwStorageFault() throws IOException {
    if (storageFault != null) {
      throw storageFault;
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int requested) throws IOException {
    if (position >= length) {
      return requested == 0 ? 0 : -1;
    }
    int count = (int) Math.min(requested, length - position);
    long tailStart = length - tail.length;
    if (position < tailStart) {
      fetch(position, into, offset, count);
    } else {
      System.arraycopy(tail, (int) (position - tailStart), into, offset, count);
    }
    position += count;
    return count;
  }

  private void fetch(long start, byte[] into, int offset, int count) throws IOException {
    try {
      in.readFully(origin + start, into, offset, count);
    } catch (EOFException e) {
      throw new IOException("it ends before byte " + (origin + length), e);
    } catch (IOException e) {
      storageFault = e;
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /**
   * Fetches the tail, and returns the file for Parquet's library. On object storage, this is the
   * first request that can find the file missing.
   */
  InputFile asFile() throws IOException {
    tail = new byte[(int) Math.min(length, TAIL_BYTES)];
    fetch(length - tail.length, tail, 0, tail.length);
    return new InputFile() {
      @Override
      public long getLength() {
        return length;
      }

      @Override
      public SeekableInputStream newStream() {
        return new DelegatingSeekableInputStream(TailCachingInputStream.this) {
          @Override
          public long getPos() {
            return position;
          }

          @Override
          public void seek(long target) {
            position = target;
          }
        };
      }

      @Override
      public String toString() {
        return path.getName();
      }
    };
  }
}
