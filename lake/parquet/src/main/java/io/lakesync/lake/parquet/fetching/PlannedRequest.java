package io.lakesync.lake.parquet.fetching;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * A range request that has been planned, and is sent when it is first wanted. Its bytes stay in the
 * heap until every {@link PrefetchedStream} that has a share in it has moved on.
 */
final class PlannedRequest {
  private final RangeRequestFile file;
  private ByteRange range;
  private @Nullable Future<byte[]> response;

  PlannedRequest(RangeRequestFile file, ByteRange range) {
    this.file = file;
    this.range = range;
  }

  ByteRange range() {
    return range;
  }

  /** Makes the request cover more bytes. It must not have been sent. */
  void extendTo(long end) {
    range = new ByteRange(range.start(), Math.max(end, range.end()));
  }

  boolean isSent() {
    return response != null;
  }

  void send() throws IOException {
    if (response == null) {
      response = file.request(range);
    }
  }

  /** Waits for the response, and returns some of its bytes without copying them. */
  ByteBuffer await(ByteRange share) throws IOException {
    send();
    return ByteBuffer.wrap(
        file.await(requireNonNull(response)),
        (int) (share.start() - range.start()),
        (int) share.length());
  }
}
