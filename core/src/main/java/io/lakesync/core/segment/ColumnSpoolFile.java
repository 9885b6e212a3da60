package io.lakesync.core.segment;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;

/**
 * One segment's columns in a local file, so that the heap need hold only the column at hand. One
 * thread writes; once it has flushed, any may read.
 */
public final class ColumnSpoolFile implements AutoCloseable {
  private final FileChannel file;
  private final BufferedFileOutput out;

  public ColumnSpoolFile(Path path) throws IOException {
    this.file =
        FileChannel.open(
            path,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    this.out = new BufferedFileOutput(file, BufferedFileOutput.BLOCK);
  }

  BufferedFileOutput out() {
    return out;
  }

  /** Ends the writing. */
  public void flush() {
    out.flush();
  }

  Track newTrack() {
    return new Track();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** The chunks of the file that hold one column's entries, or its codes. */
  final class Track {
    private final LongArrayList bounds = new LongArrayList();
    private int largest;

    /** Makes a chunk of all that was written since this position. */
    void claimFrom(long start) {
      if (out.position() > start) {
        bounds.add(start);
        bounds.add(out.position());
        largest = Math.max(largest, Math.toIntExact(out.position() - start));
      }
    }

    /** Hands over the chunks in one reused buffer, whose array has eight bytes to spare. */
    void forEach(Consumer<ByteBuffer> sink) {
      ByteBuffer chunk = ByteBuffer.allocate(largest + Long.BYTES);
      for (int i = 0; i < bounds.size(); i += 2) {
        read(bounds.getLong(i), (int) (bounds.getLong(i + 1) - bounds.getLong(i)), chunk.clear());
        sink.accept(chunk.flip());
      }
    }

    /** In blocks, since the JDK keeps a native buffer as large as a thread's largest read. */
    private void read(long start, int length, ByteBuffer chunk) {
      try {
        while (chunk.position() < length) {
          chunk.limit(Math.min(length, chunk.position() + BufferedFileOutput.BLOCK));
          if (file.read(chunk, start + chunk.position()) < 0) {
            throw new EOFException("The spool is shorter than what was written");
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
