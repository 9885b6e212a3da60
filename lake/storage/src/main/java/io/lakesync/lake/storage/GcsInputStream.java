package io.lakesync.lake.storage;

import com.google.api.services.storage.model.StorageObject;
import java.io.EOFException;
import java.io.IOException;
import org.apache.hadoop.fs.FSInputStream;

/**
 * Reads a GCS object. Each read is one range request, so no connection stays open between reads.
 */
final class GcsInputStream extends FSInputStream {
  private final GcsBucketClient bucket;
  private final StorageObject object;
  private long position;

  GcsInputStream(GcsBucketClient bucket, StorageObject object) {
    this.bucket = bucket;
    this.object = object;
  }

  @Override
  public int read(long start, byte[] into, int offset, int requested) throws IOException {
    validatePositionedReadArgs(start, into, offset, requested);
    int count = (int) Math.min(requested, object.getSize().longValueExact() - start);
    if (count <= 0) {
      return requested == 0 ? 0 : -1;
    }
    bucket.read(object, start, into, offset, count);
    return count;
  }

  @Override
  public int read(byte[] into, int offset, int requested) throws IOException {
    int count = read(position, into, offset, requested);
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public void seek(long target) throws EOFException {
    if (target < 0) {
      throw new EOFException("Cannot seek to " + target + " in " + object.getName());
    }
    position = target;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }
}
