package io.lakesync.core.segment;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One segment's columns in a local file, so that the heap need hold only the column at hand. One
 * thread writes; once it has flushed, any may read.
 */
public final class ColumnSpoolFile implements AutoCloseable {
  private static final int WINDOW_BITS = 30;

  private final FileChannel file;
  private final BufferedFileOutput out;
  private final List<ByteBuffer> windows = new ArrayList<>();

  /** A stretch of the file that holds this many of one column's entries, or of its codes. */
  record Chunk(long start, int bytes, int count) {}

  /** The file mapped into memory, in windows that overlap by the longest possible value. */
  record Mapped(List<ByteBuffer> windows) {
    /** The bytes that follow a length, which is at this position. */
    ByteBuffer valueAt(long position) {
      ByteBuffer window = windows.get((int) (position >> WINDOW_BITS));
      int at = (int) (position & ((1 << WINDOW_BITS) - 1));
      return window.slice(at + Integer.BYTES, window.getInt(at));
    }
  }

  public ColumnSpoolFile(Path path) throws IOException {
    this.file = ScratchMemory.openTemporary(path);
    this.out = new BufferedFileOutput(file, BufferedFileOutput.BLOCK);
  }

  BufferedFileOutput out() {
    return out;
  }

  /** Ends the writing. */
  public void flush() {
    out.flush();
  }

  /** A chunk of all that was written since this position. */
  Chunk chunkFrom(long start, int count) {
    return new Chunk(start, Math.toIntExact(out.position() - start), count);
  }

  /** In blocks, since the JDK keeps a native buffer as large as a thread's largest read. */
  void read(Chunk chunk, byte[] into, int at) {
    try {
      for (int done = 0; done < chunk.bytes(); ) {
        int length = Math.min(chunk.bytes() - done, BufferedFileOutput.BLOCK);
        int read = file.read(ByteBuffer.wrap(into, at + done, length), chunk.start() + done);
        if (read < 0) {
          throw new EOFException("The spool is shorter than what was written");
        }
        done += read;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Valid until the spool is closed. */
  synchronized Mapped map() throws IOException {
    long longest = (1L << WINDOW_BITS) + Integer.BYTES + SegmentLimits.MAX_VALUE_BYTES;
    for (long at = (long) windows.size() << WINDOW_BITS; at < file.size(); at += 1 << WINDOW_BITS) {
      windows.add(file.map(FileChannel.MapMode.READ_ONLY, at, Math.min(file.size() - at, longest)));
    }
    return new Mapped(List.copyOf(windows));
  }

  @Override
  public void close() throws IOException {
    ScratchMemory.closeTemporary(file);
  }
}
