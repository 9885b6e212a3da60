package io.lakesync.lake.parquet.fetching;

import io.lakesync.lake.storage.TableStorage;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options.OpenFileOptions;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.FutureIO;
import org.apache.parquet.io.InputFile;
import org.jspecify.annotations.Nullable;

/**
 * A file that is read with range requests, several at a time. Its tail is cached, so the footer, or
 * the whole of a small file, costs one request.
 */
public final class RangeRequestFile implements Closeable {
  private static final int TAIL_BYTES = 64 << 10;
  private static final int PARALLEL_REQUESTS = 8;

  private final FileSystem fileSystem;
  private final Path path;
  private final long origin;
  private final long length;

  /** A stream serves one request at a time. */
  private final Queue<FSDataInputStream> idleStreams = new ConcurrentLinkedQueue<>();

  /** Each file has its own threads, so that storage that hangs holds up no other table. */
  private final ExecutorService requests =
      Executors.newFixedThreadPool(PARALLEL_REQUESTS, RangeRequestFile::daemon);

  private byte[] tail = {};
  private @Nullable IOException storageFault;

  /** Opens the {@code length} bytes that start at the byte {@code origin} of a stored file. */
  public RangeRequestFile(TableStorage storage, Path path, long origin, long length)
      throws IOException {
    this.fileSystem = storage.fileSystem(path);
    this.path = path;
    this.origin = origin;
    this.length = length;
    idleStreams.add(openStream());
  }

  public long length() {
    return length;
  }

  /**
   * Fetches the tail, and returns the file for Parquet's library. On object storage, this is the
   * first request that can find the file missing.
   */
  public InputFile fetchTail() throws IOException {
    tail = read(new ByteRange(Math.max(0, length - TAIL_BYTES), length));
    return new FooterInputFile(this, path.getName());
  }

  /**
   * Rethrows the storage's failure, if there was one. Parquet's library reports a failed request in
   * the same way as a damaged footer.
   */
  public void throwStorageFault() throws IOException {
    if (storageFault != null) {
      throw storageFault;
    }
  }

  /** Reads a range in the calling thread. */
  byte[] read(ByteRange range) throws IOException {
    try {
      return fetch(range);
    } catch (IOException e) {
      throw recorded(e);
    }
  }

  /** Starts to read a range in the background. Pass the result to {@link #await}. */
  Future<byte[]> request(ByteRange range) throws IOException {
    return range.start() >= length - tail.length
        ? CompletableFuture.completedFuture(read(range))
        : requests.submit(() -> fetch(range));
  }

  byte[] await(Future<byte[]> request) throws IOException {
    try {
      return request.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw recorded(new InterruptedIOException("The read of " + path + " was interrupted"));
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw recorded(e.getCause() instanceof IOException fault ? fault : new IOException(e));
    }
  }

  /** Abandons the requests that are under way, each of which then closes its own stream. */
  @Override
  public void close() throws IOException {
    requests.shutdownNow();
    for (FSDataInputStream in = idleStreams.poll(); in != null; in = idleStreams.poll()) {
      in.close();
    }
  }

  private IOException recorded(IOException failure) {
    if (failure instanceof EOFException) {
      return new IOException("it ends before byte " + (origin + length), failure);
    }
    storageFault = failure;
    return failure;
  }

  private byte[] fetch(ByteRange range) throws IOException {
    if (range.start() < 0 || range.length() < 0 || range.end() > length) {
      throw new EOFException();
    }
    byte[] bytes = new byte[Math.toIntExact(range.length())];
    long tailStart = length - tail.length;
    int beforeTail = (int) Math.max(0, Math.min(bytes.length, tailStart - range.start()));
    if (beforeTail < bytes.length) {
      int inTail = (int) (range.start() + beforeTail - tailStart);
      System.arraycopy(tail, inTail, bytes, beforeTail, bytes.length - beforeTail);
    }
    if (beforeTail > 0) {
      FSDataInputStream idle = idleStreams.poll();
      FSDataInputStream in = idle == null ? openStream() : idle;
      try {
        in.readFully(origin + range.start(), bytes, 0, beforeTail);
      } finally {
        idleStreams.add(in);
        if (requests.isShutdown() && idleStreams.remove(in)) {
          in.close();
        }
      }
    }
    return bytes;
  }

  private FSDataInputStream openStream() throws IOException {
    return FutureIO.awaitFuture(
        fileSystem
            .openFile(path)
            .optLong(OpenFileOptions.FS_OPTION_OPENFILE_LENGTH, origin + length)
            .opt(OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY, "random")
            .build());
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "lakesync-range-request");
    thread.setDaemon(true);
    return thread;
  }
}
