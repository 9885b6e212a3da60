package io.lakesync.core.segment;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;

/** Big-endian writes to a file, for one thread. DataOutputStream would take a lock for each. */
final class BufferedFileOutput {
  static final int BLOCK = 1 << 17;

  private final FileChannel file;
  private final ByteBuffer buffer;
  private long flushed;

  BufferedFileOutput(FileChannel file, long expectedBytes) {
    this.file = file;
    this.buffer = ByteBuffer.allocate((int) Math.min(BLOCK, expectedBytes + Long.BYTES));
  }

  /** Writes a new file of about this size. */
  static Path toFile(Path path, long expectedBytes, Consumer<BufferedFileOutput> content)
      throws IOException {
    try (FileChannel file =
        FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      BufferedFileOutput out = new BufferedFileOutput(file, expectedBytes);
      content.accept(out);
      out.flush();
    }
    return path;
  }

  long position() {
    return flushed + buffer.position();
  }

  void putByte(int value) {
    makeRoom(Byte.BYTES);
    buffer.put((byte) value);
  }

  void putInt(int value) {
    makeRoom(Integer.BYTES);
    buffer.putInt(value);
  }

  void putLong(long value) {
    makeRoom(Long.BYTES);
    buffer.putLong(value);
  }

  void put(byte[] bytes, int from, int length) {
    int done = 0;
    while (done < length) {
      makeRoom(Byte.BYTES);
      int count = Math.min(length - done, buffer.remaining());
      buffer.put(bytes, from + done, count);
      done += count;
    }
  }

  void flush() {
    buffer.flip();
    try {
      while (buffer.hasRemaining()) {
        flushed += file.write(buffer);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    buffer.clear();
  }

  private void makeRoom(int bytes) {
    if (buffer.remaining() < bytes) {
      flush();
    }
  }
}
