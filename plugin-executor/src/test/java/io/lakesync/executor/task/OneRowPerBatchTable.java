package io.lakesync.executor.task;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** A source whose every read gives this many rows, and announces each one's number before it. */
record OneRowPerBatchTable(int rows, IntConsumer beforeRow) implements LakeTable {
  @Override
  public void read(Snapshot of, Slice slice, Part part, List<Field> fields, Consumer<Batch> to) {
    for (int row = 0; row < rows; row++) {
      beforeRow.accept(row);
      to.accept(new Batch(1, List.of()));
    }
  }

  @Override
  public Snapshot latest() {
    return at("0");
  }

  @Override
  public Snapshot at(String id) {
    return new Snapshot("table", id, "", List.of(), "");
  }

  @Override
  public void slices(Snapshot of, List<Field> columns, BiConsumer<Slice, List<Bounds>> to) {}

  @Override
  public Optional<Backlog> backlog(String id, Snapshot upTo) {
    return Optional.empty();
  }

  @Override
  public int rowGroups(Slice slice) {
    return 1;
  }

  @Override
  public void readByLibrary(Snapshot of, Slice slice, List<Field> fields, Consumer<Batch> to) {}

  @Override
  public void close() {}
}
