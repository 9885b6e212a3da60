package io.lakesync.executor.segment;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.segment.SegmentLimits;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A segment's rows in local files. Pinot's builder reads its rows twice and needs the same order
 * both times; this way the lake is read once.
 *
 * <p>For a table with a {@code sortedColumn} it is an external merge sort: each file is a sorted
 * run of bounded size, and a pass merges them. Rows that compare equal keep their order.
 */
final class SortingRowSpool implements AutoCloseable {
  /** The heap that the rows of one run may take. */
  static final long RUN_BYTES = Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 32);

  /** The most runs that are read at once. Each takes a buffer and a file descriptor. */
  static final int MAX_OPEN_RUNS = 64;

  /** About what a value's object and the reference to it take, besides its characters or bytes. */
  private static final int VALUE_OVERHEAD = 48;

  private final Path folder;
  private final List<PinotColumn> columns;
  private final @Nullable Comparator<@Nullable Object[]> order;
  private final long runBytes;
  private final List<RowFile> runs = new ArrayList<>();
  private final List<@Nullable Object[]> unsorted = new ArrayList<>();
  private long unsortedBytes;
  private long rows;
  private int filesMade;

  /** Without an order, the rows stay as they come. */
  SortingRowSpool(
      Path folder,
      List<PinotColumn> columns,
      @Nullable Comparator<@Nullable Object[]> order,
      long runBytes) {
    this.folder = folder;
    this.columns = columns;
    this.order = order;
    this.runBytes = runBytes;
  }

  /** Orders rows as Pinot's dictionary orders one column's values. A null counts as its default. */
  @SuppressWarnings("unchecked") // A column's values are all of one class.
  static Comparator<@Nullable Object[]> byColumn(int column, Object nullValue) {
    return (leftRow, rightRow) -> {
      Object left = Objects.requireNonNullElse(leftRow[column], nullValue);
      Object right = Objects.requireNonNullElse(rightRow[column], nullValue);
      return left instanceof byte[] bytes
          ? Arrays.compareUnsigned(bytes, (byte[]) right)
          : ((Comparable<Object>) left).compareTo(right);
    };
  }

  /** The caller may use the array again. */
  void add(@Nullable Object[] row) {
    SegmentLimits.checkRows(++rows);
    try {
      if (order == null) {
        (runs.isEmpty() ? newRun() : runs.get(0)).add(row);
        return;
      }
      unsorted.add(row.clone());
      unsortedBytes += heapOf(row);
      if (unsortedBytes >= runBytes) {
        writeSortedRun();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends the adding. */
  void finish() throws IOException {
    if (!unsorted.isEmpty()) {
      writeSortedRun();
    }
    for (RowFile run : runs) {
      run.finish();
    }
    // Neighbours are merged, so that equal rows stay in their order.
    while (runs.size() > MAX_OPEN_RUNS) {
      for (int first = 0; first + 1 < runs.size(); first++) {
        merge(first, Math.min(first + MAX_OPEN_RUNS, runs.size()));
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (RowFile run : runs) {
      run.delete();
    }
  }

  private void writeSortedRun() throws IOException {
    unsorted.sort(order);
    RowFile run = newRun();
    unsorted.forEach(run::add);
    run.finish();
    unsorted.clear();
    unsortedBytes = 0;
  }

  private RowFile newRun() throws IOException {
    return newRunAt(runs.size());
  }

  private RowFile newRunAt(int position) throws IOException {
    RowFile run = new RowFile(folder.resolve("rows" + filesMade++), columns);
    runs.add(position, run);
    return run;
  }

  /** Replaces the runs in this range with one that has their rows. */
  private void merge(int from, int to) throws IOException {
    RowFile merged = newRunAt(to);
    List<RowFile> sources = runs.subList(from, to);
    try (Pass pass = new Pass(sources)) {
      while (pass.hasNext()) {
        pass.next(merged::add);
      }
    }
    merged.finish();
    for (RowFile run : sources) {
      run.delete();
    }
    sources.clear();
  }

  private static long heapOf(@Nullable Object value) {
    long bytes = value == null ? Long.BYTES : VALUE_OVERHEAD;
    if (value instanceof Object[] items) {
      for (Object item : items) {
        bytes += heapOf(item);
      }
    } else if (value instanceof String text) {
      bytes += 2L * text.length();
    } else if (value instanceof byte[] data) {
      bytes += data.length;
    }
    return bytes;
  }

  /** One pass over all rows. */
  final class Pass implements Closeable {
    private final List<RowFile.Cursor> cursors = new ArrayList<>();

    /** The numbers of the runs that have rows left, the one with the least row first. */
    private final PriorityQueue<Integer> next = new PriorityQueue<>(this::compareRuns);

    Pass() throws IOException {
      this(runs);
    }

    private Pass(List<RowFile> files) throws IOException {
      try {
        for (RowFile run : files) {
          cursors.add(run.new Cursor());
          advance(cursors.size() - 1);
        }
      } catch (IOException e) {
        close();
        throw e;
      }
    }

    boolean hasNext() {
      return !next.isEmpty();
    }

    /** Hands over the next row, in an array that is then used again. */
    void next(Consumer<@Nullable Object[]> sink) throws IOException {
      int run = next.remove();
      sink.accept(cursors.get(run).row());
      advance(run);
    }

    @Override
    public void close() throws IOException {
      for (RowFile.Cursor cursor : cursors) {
        cursor.close();
      }
    }

    private void advance(int run) throws IOException {
      if (cursors.get(run).advance()) {
        next.add(run);
      }
    }

    private int compareRuns(int left, int right) {
      int byRow =
          order == null ? 0 : order.compare(cursors.get(left).row(), cursors.get(right).row());
      return byRow != 0 ? byRow : Integer.compare(left, right);
    }
  }
}
