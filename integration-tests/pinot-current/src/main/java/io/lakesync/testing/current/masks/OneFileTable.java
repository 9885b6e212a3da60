package io.lakesync.testing.current.masks;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A lake table of one file, whose rows are in memory. */
final class OneFileTable implements LakeTable {
  static final Slice SLICE = new Slice("slice", "", 1, false, "");

  private final Snapshot only;
  private final List<List<@Nullable Object>> rows;

  OneFileTable(Snapshot only, List<List<@Nullable Object>> rows) {
    this.only = only;
    this.rows = rows;
  }

  @Override
  public Snapshot latest() {
    return only;
  }

  @Override
  public Snapshot at(String id) {
    return only;
  }

  @Override
  public void slices(Snapshot snapshot, Consumer<Slice> sink) {
    sink.accept(SLICE);
  }

  @Override
  public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    throw new AssertionError("Only a filter may ask for bounds");
  }

  @Override
  public Optional<Backlog> backlog(String id, Snapshot upTo) {
    return Optional.empty();
  }

  @Override
  public int rowGroups(Slice slice) {
    return 1;
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    List<Vector> vectors = new ArrayList<>();
    for (Field column : columns) {
      int index = only.columns().indexOf(column);
      vectors.add(new Vector.Boxed(rows.stream().map(row -> row.get(index)).toArray()));
    }
    sink.accept(new Batch(rows.size(), vectors));
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    read(snapshot, slice, Part.WHOLE, columns, sink);
  }

  @Override
  public void close() {}
}
