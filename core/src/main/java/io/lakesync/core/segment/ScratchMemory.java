package io.lakesync.core.segment;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * The memory for the work on one column. Small arrays are on the heap, and the others in a mapped
 * file, which the operating system keeps in memory only while it has room. All start as zeros, and
 * none may be used after {@link #close}.
 */
public final class ScratchMemory implements AutoCloseable {
  /** An array goes on the heap if this many of its size fit the limit. */
  private static final int ARRAYS_ON_HEAP = 8;

  private final Path path;
  private final long heapLimit;
  private @Nullable FileChannel file;

  /** Makes the file only if it is needed. */
  public ScratchMemory(Path path, long heapLimit) {
    this.path = path;
    this.heapLimit = heapLimit;
  }

  /** The most heap that the work may hold at once. */
  public long heapLimit() {
    return heapLimit;
  }

  IntBuffer ints(int count) throws IOException {
    return fitsHeap((long) count * Integer.BYTES) ? IntBuffer.allocate(count) : mappedInts(count);
  }

  LongBuffer longs(int count) throws IOException {
    return fitsHeap((long) count * Long.BYTES) ? LongBuffer.allocate(count) : mappedLongs(count);
  }

  IntBuffer mappedInts(int count) throws IOException {
    return mapped((long) count * Integer.BYTES).order(ByteOrder.nativeOrder()).asIntBuffer();
  }

  LongBuffer mappedLongs(int count) throws IOException {
    return mapped((long) count * Long.BYTES).order(ByteOrder.nativeOrder()).asLongBuffer();
  }

  ByteBuffer mapped(long bytes) throws IOException {
    int size = SegmentLimits.checkedBufferSize(bytes);
    if (file == null) {
      file = openTemporary(path);
    }
    // Written, so that a full disk is an IOException here, and no fault in a later access.
    long start = file.position();
    long end = start + (((long) size + Long.BYTES - 1) & -Long.BYTES);
    ByteBuffer zeros = ByteBuffer.allocate((int) Math.min(end - start, BufferedFileOutput.BLOCK));
    while (file.position() < end) {
      file.write(zeros.clear().limit((int) Math.min(zeros.capacity(), end - file.position())));
    }
    return file.map(FileChannel.MapMode.READ_WRITE, start, size);
  }

  /** Moves a file's bytes here. */
  ByteBuffer take(Path source) throws IOException {
    ByteBuffer bytes = mapped(Files.size(source));
    try (FileChannel in = FileChannel.open(source)) {
      while (bytes.hasRemaining()) {
        if (in.read(bytes) < 0) {
          throw new EOFException(source + " is shorter than its size");
        }
      }
    }
    Files.delete(source);
    return bytes.flip();
  }

  ColumnSpoolFile newSpool() throws IOException {
    return new ColumnSpoolFile(path.resolveSibling(path.getFileName() + ".spool"));
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      closeTemporary(file);
    }
  }

  static FileChannel openTemporary(Path path) throws IOException {
    return FileChannel.open(
        path,
        StandardOpenOption.CREATE_NEW,
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }

  /** Empties it first, since a mapping would hold its disk space until the collector ran. */
  static void closeTemporary(FileChannel file) throws IOException {
    try (file) {
      if (file.isOpen() && !Thread.currentThread().isInterrupted()) {
        file.truncate(0);
      }
    }
  }

  private boolean fitsHeap(long bytes) {
    return bytes <= heapLimit / ARRAYS_ON_HEAP;
  }
}
