package io.lakesync.lake.parquet.fetching;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Plans the range requests with which the columns of a file are read side by side, one row group
 * after another. Large column chunks are cut into several requests, and small neighbours share one.
 * Each column holds two requests at a time, so a read takes two to four windows of heap, however
 * large or wide the row groups are.
 */
public final class PrefetchPlanner {
  /** A fiftieth of the heap. Larger windows would save few requests. */
  public static final long DEFAULT_WINDOW_BYTES =
      Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 50);

  private static final long MAX_GAP_BYTES = 512 << 10;

  private final RangeRequestFile file;
  private final long windowBytes;
  private final List<List<PrefetchedStream.Share>> sharesByColumn = new ArrayList<>();
  private final List<PrefetchedStream.Share> uncut = new ArrayList<>();

  /** A window is what one request of each column should take together. */
  public PrefetchPlanner(RangeRequestFile file, long windowBytes) {
    this.file = file;
    this.windowBytes = windowBytes;
  }

  /** Fetches a few small ranges side by side, and returns a stream of each. */
  public static List<PrefetchedStream> fetch(RangeRequestFile file, List<ByteRange> ranges)
      throws IOException {
    PrefetchPlanner planner = new PrefetchPlanner(file, DEFAULT_WINDOW_BYTES);
    List<PrefetchedStream> streams = planner.addRowGroup(ranges.stream().map(List::of).toList());
    planner.finish();
    PrefetchedStream.startAll(streams);
    return streams;
  }

  /**
   * Plans the next row group, given the ranges of each column. The streams, one for each column,
   * can be read after {@link #finish}.
   */
  public List<PrefetchedStream> addRowGroup(List<List<ByteRange>> columns) {
    double total = columns.stream().mapToLong(this::totalLength).sum();
    List<PrefetchedStream> streams = new ArrayList<>();
    for (List<ByteRange> ranges : columns) {
      double fraction = Math.max(totalLength(ranges) / Math.max(1, total), 1.0 / columns.size());
      long requestBytes = Math.max(1, (long) (windowBytes * fraction));
      List<PrefetchedStream.Share> shares = new ArrayList<>();
      ranges.forEach(range -> shares.addAll(cut(range, requestBytes)));
      if (sharesByColumn.size() == streams.size()) {
        sharesByColumn.add(new ArrayList<>());
      }
      sharesByColumn.get(streams.size()).addAll(shares);
      streams.add(new PrefetchedStream(file, shares));
    }
    return streams;
  }

  /** Completes the plan, and lets go of it, so that only the streams keep a response alive. */
  public void finish() {
    mergeNeighbours();
    for (List<PrefetchedStream.Share> shares : sharesByColumn) {
      for (int i = shares.size() - 2; i >= 0; i--) {
        PrefetchedStream.Share next = shares.get(i + 1);
        shares.get(i).following =
            next.request.equals(shares.get(i).request) ? next.following : next.request;
      }
    }
    sharesByColumn.clear();
    uncut.clear();
  }

  private List<PrefetchedStream.Share> cut(ByteRange range, long requestBytes) {
    long count = (range.length() + requestBytes - 1) / requestBytes;
    List<PrefetchedStream.Share> shares = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      long start = range.start() + range.length() * i / count;
      long end = range.start() + range.length() * (i + 1) / count;
      shares.add(new PrefetchedStream.Share(file, new ByteRange(start, end)));
    }
    if (count == 1) {
      uncut.addAll(shares);
    }
    return shares;
  }

  private void mergeNeighbours() {
    long maxGap = Math.min(MAX_GAP_BYTES, windowBytes / 4 / Math.max(1, sharesByColumn.size()));
    uncut.sort(Comparator.comparingLong(share -> share.range.start()));
    for (int i = 1; i < uncut.size(); i++) {
      PlannedRequest before = uncut.get(i - 1).request;
      PrefetchedStream.Share share = uncut.get(i);
      if (share.range.start() - before.range().end() <= maxGap
          && share.range.end() - before.range().start() <= windowBytes / 4) {
        before.extendTo(share.range.end());
        share.request = before;
      }
    }
  }

  private long totalLength(List<ByteRange> ranges) {
    if (ranges.stream().anyMatch(range -> range.start() < 0 || range.end() > file.length())) {
      throw new IllegalStateException("a column lies outside the file");
    }
    return ranges.stream().mapToLong(ByteRange::length).sum();
  }
}
