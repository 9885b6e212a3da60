package io.lakesync.executor.work;

import io.lakesync.core.ForwardingLakeTable;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A source whose reads wait until the minion has heap to spare for them. */
public final class HeapReservingLakeTable extends ForwardingLakeTable {
  /** LakeSync's reader holds up to this much of a file. A library's holds whole row groups. */
  private static final long READ_WINDOWS =
      Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 12);

  private final String table;

  /** The table is the Pinot table whose share of the heap the reads take. */
  public HeapReservingLakeTable(LakeTable source, String table) {
    super(source);
    this.table = table;
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    reserving(
        Math.min(slice.bytes() / part.count(), READ_WINDOWS),
        () -> super.read(snapshot, slice, part, columns, sink));
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    reserving(slice.bytes(), () -> super.readByLibrary(snapshot, slice, columns, sink));
  }

  private void reserving(long heldBytes, Runnable read) {
    try {
      SegmentBuildAndReadLimits.read(table, heldBytes * 5 / 4, Executors.callable(read));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (Exception e) {
      ExceptionUtils.<Void>rethrow(e);
    }
  }
}
