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
  private final byte[] buffer;
  private int filled;
  private long flushed;

  BufferedFileOutput(FileChannel file, long expectedBytes) {
    this.file = file;
    this.buffer = new byte[(int) Math.min(BLOCK, expectedBytes + Long.BYTES)];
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
    return flushed + filled;
  }

  void putByte(int value) {
    buffer[claim(Byte.BYTES)] = (byte) value;
  }

  void putInt(int value) {
    BigEndianBytes.putInt(buffer, claim(Integer.BYTES), value);
  }

  void putLong(long value) {
    BigEndianBytes.putLong(buffer, claim(Long.BYTES), value);
  }

  /** Writes the value's last bytes, from 1 to 8 of them. */
  void putLastBytes(long value, int bytes) {
    putLong(value << (Long.SIZE - bytes * Byte.SIZE));
    filled -= Long.BYTES - bytes;
  }

  /** Writes the last one, two or four bytes of each value. */
  void putEach(int[] values, int count, int width) {
    for (int from = 0; from < count; ) {
      makeRoom(width);
      int fitting = Math.min(count - from, (buffer.length - filled) / width);
      int at = claim(fitting * width);
      if (width == Byte.BYTES) {
        for (int i = 0; i < fitting; i++) {
          buffer[at + i] = (byte) values[from + i];
        }
      } else if (width == Character.BYTES) {
        for (int i = 0; i < fitting; i++) {
          BigEndianBytes.putChar(buffer, at + i * Character.BYTES, (char) values[from + i]);
        }
      } else {
        ByteBuffer.wrap(buffer).position(at).asIntBuffer().put(values, from, fitting);
      }
      from += fitting;
    }
  }

  void put(byte[] bytes, int from, int length) {
    if (length <= buffer.length) {
      System.arraycopy(bytes, from, buffer, claim(length), length);
    } else {
      put(ByteBuffer.wrap(bytes, from, length));
    }
  }

  /** In blocks, since the JDK keeps a native buffer as large as a thread's largest write. */
  void put(ByteBuffer bytes) {
    flush();
    for (int at = bytes.position(); at < bytes.limit(); ) {
      int length = Math.min(BLOCK, bytes.limit() - at);
      write(bytes.slice(at, length));
      at += length;
    }
  }

  void flush() {
    write(ByteBuffer.wrap(buffer, 0, filled));
    filled = 0;
  }

  private void write(ByteBuffer bytes) {
    try {
      while (bytes.hasRemaining()) {
        flushed += file.write(bytes);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns where in the buffer these bytes go. */
  private int claim(int bytes) {
    makeRoom(bytes);
    filled += bytes;
    return filled - bytes;
  }

  private void makeRoom(int bytes) {
    if (buffer.length - filled < bytes) {
      flush();
    }
  }
}
