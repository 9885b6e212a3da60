package io.lakesync.lake.parquet.fetching;

import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** A {@link RangeRequestFile} in the form from which Parquet's library reads a footer. */
record FooterInputFile(RangeRequestFile file, String name) implements InputFile {
  @Override
  public long getLength() {
    return file.length();
  }

  @Override
  public SeekableInputStream newStream() {
    PositionedStream in = new PositionedStream();
    return new DelegatingSeekableInputStream(in) {
      @Override
      public long getPos() {
        return in.position;
      }

      @Override
      public void seek(long target) {
        in.position = target;
      }
    };
  }

  @Override
  public String toString() {
    return name;
  }

  private final class PositionedStream extends InputStream {
    private long position;

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int requested) throws IOException {
      if (position >= file.length()) {
        return requested == 0 ? 0 : -1;
      }
      byte[] bytes =
          file.read(new ByteRange(position, Math.min(file.length(), position + requested)));
      System.arraycopy(bytes, 0, into, offset, bytes.length);
      position += bytes.length;
      return bytes.length;
    }
  }
}
