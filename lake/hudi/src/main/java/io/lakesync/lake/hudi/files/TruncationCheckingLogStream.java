package io.lakesync.lake.hudi.files;

import io.lakesync.lake.common.ReadRefusedException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hudi.io.SeekableDataInputStream;

/**
 * A log file's stream that fails if it ends before the file's known length. S3's client reports a
 * broken transfer as the end of the file. Hudi would take that for the incomplete block of a
 * crashed write, and silently skip committed blocks.
 */
final class TruncationCheckingLogStream extends SeekableDataInputStream {
  private final SeekableDataInputStream file;
  private final Guard guard;

  TruncationCheckingLogStream(SeekableDataInputStream file, String path, long length) {
    this(file, new Guard(file, path, length));
  }

  private TruncationCheckingLogStream(SeekableDataInputStream file, Guard guard) {
    super(guard);
    this.file = file;
    this.guard = guard;
  }

  @Override
  public long getPos() throws IOException {
    return file.getPos();
  }

  @Override
  public void seek(long position) throws IOException {
    try {
      file.seek(position);
    } catch (EOFException e) {
      guard.requireEndAt(position);
      throw e;
    }
  }

  private static final class Guard extends InputStream {
    private final SeekableDataInputStream file;
    private final String path;
    private final long length;

    Guard(SeekableDataInputStream file, String path, long length) {
      this.file = file;
      this.path = path;
      this.length = length;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int count) throws IOException {
      long position = file.getPos();
      int read;
      try {
        read = file.read(bytes, offset, count);
      } catch (EOFException e) {
        read = -1;
      }
      if (read < 0) {
        requireEndAt(position);
      }
      return read;
    }

    @Override
    public void close() throws IOException {
      file.close();
    }

    void requireEndAt(long position) {
      if (position < length) {
        throw new ReadRefusedException(
            "the log file "
                + path
                + " has been cut short, or its transfer broke off. If that lasts, restore it.");
      }
    }
  }
}
