package io.lakesync.lake.parquet.fetching;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads some byte ranges of a file, one after another. While it hands out the bytes of one request,
 * the next request is under way. {@link PrefetchPlanner} makes these streams.
 */
public final class PrefetchedStream extends InputStream {
  private static final int UNPLANNED_BYTES = 64 << 10;

  private final RangeRequestFile file;
  private final Deque<Share> shares = new ArrayDeque<>();
  private ByteBuffer current = ByteBuffer.allocate(0);
  private long endOfCurrent;
  private byte[] joined = {};

  /** The bytes of one request that belong to one stream. */
  static final class Share {
    ByteRange range;
    PlannedRequest request;

    /** The request that the same column needs next, perhaps in a later row group. */
    @Nullable PlannedRequest following;

    Share(RangeRequestFile file, ByteRange range) {
      this.range = range;
      this.request = new PlannedRequest(file, range);
    }

    /** Whether this share can take over the one after it, with a request that both have alone. */
    private boolean canAbsorb(Share next) {
      return range.end() == next.range.start()
          && hasOwnUnsentRequest()
          && next.hasOwnUnsentRequest();
    }

    private boolean hasOwnUnsentRequest() {
      return !request.isSent() && request.range().equals(range);
    }

    private void absorb(Share next) {
      request.extendTo(next.range.end());
      range = request.range();
      following = next.following;
    }

    private void sendFollowing() throws IOException {
      if (following != null) {
        following.send();
      }
    }
  }

  PrefetchedStream(RangeRequestFile file, List<Share> shares) {
    this.file = file;
    this.shares.addAll(shares);
  }

  /** Sends the first two requests of each stream, so that they are answered side by side. */
  public static void startAll(Collection<PrefetchedStream> streams) throws IOException {
    List<Share> firsts = streams.stream().flatMap(in -> in.shares.stream().limit(1)).toList();
    for (Share first : firsts) {
      first.request.send();
    }
    for (Share first : firsts) {
      first.sendFollowing();
    }
  }

  /** Whether any of the planned bytes are unread. */
  public boolean hasRemaining() {
    return current.hasRemaining() || !shares.isEmpty();
  }

  @Override
  public int read() throws IOException {
    return nonEmptyBuffer().get() & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int requested) throws IOException {
    if (requested == 0) {
      return 0;
    }
    int count = Math.min(requested, nonEmptyBuffer().remaining());
    current.get(into, offset, count);
    return count;
  }

  @Override
  public long skip(long requested) throws IOException {
    if (requested <= 0) {
      return 0;
    }
    int count = (int) Math.min(requested, nonEmptyBuffer().remaining());
    current.position(current.position() + count);
    return count;
  }

  /**
   * The next bytes, which stay valid until this is called again. They are copied only if they span
   * two requests.
   */
  public ByteBuffer next(int length) throws IOException {
    if (length < 0 || length > file.length()) {
      throw new IOException("a page is longer than the file");
    }
    if (length == 0 || length <= nonEmptyBuffer().remaining()) {
      ByteBuffer bytes = current.slice(current.position(), length);
      current.position(current.position() + length);
      return bytes;
    }
    combineRequestsWithin(length);
    if (joined.length < length) {
      joined = new byte[length];
    }
    return ByteBuffer.wrap(joined, 0, readNBytes(joined, 0, length)).slice();
  }

  /**
   * With many columns, requests are much smaller than pages. Those that lie inside the next bytes
   * become one. The request with the last byte stays small, because its response is kept.
   */
  private void combineRequestsWithin(int length) {
    long covered = current.remaining();
    Share before = null;
    for (Iterator<Share> ahead = shares.iterator(); ahead.hasNext(); ) {
      Share share = ahead.next();
      covered += share.range.length();
      if (covered >= length) {
        return;
      }
      if (before != null && before.canAbsorb(share)) {
        before.absorb(share);
        ahead.remove();
      } else {
        before = share;
      }
    }
  }

  private ByteBuffer nonEmptyBuffer() throws IOException {
    while (!current.hasRemaining()) {
      Share share = shares.poll();
      if (share == null) {
        share = unplannedShare();
      }
      share.request.send();
      share.sendFollowing();
      current = share.request.await(share.range);
      endOfCurrent = share.range.end();
    }
    return current;
  }

  /** Early writers left a dictionary's header out of a column chunk's length (PARQUET-816). */
  private Share unplannedShare() throws EOFException {
    if (endOfCurrent >= file.length()) {
      throw new EOFException("a column runs past the end of the file");
    }
    long end = Math.min(file.length(), endOfCurrent + UNPLANNED_BYTES);
    return new Share(file, new ByteRange(endOfCurrent, end));
  }
}
