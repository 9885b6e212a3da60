package io.lakesync.core;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Snapshot;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A base for decorators of a lake table: it forwards every call to that table. */
public abstract class ForwardingLakeTable implements LakeTable {
  private final LakeTable table;

  protected ForwardingLakeTable(LakeTable table) {
    this.table = table;
  }

  @Override
  public Snapshot latest() {
    return table.latest();
  }

  @Override
  public Snapshot at(String id) {
    return table.at(id);
  }

  @Override
  public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    table.slices(snapshot, columns, sink);
  }

  @Override
  public Optional<Set<String>> changedSlices(
      Snapshot from, Snapshot to, List<Field> columns, BiConsumer<Slice, List<Bounds>> added) {
    return table.changedSlices(from, to, columns, added);
  }

  @Override
  public String keyOf(Slice slice) {
    return table.keyOf(slice);
  }

  @Override
  public Optional<ColumnNameHistory> nameHistory(Snapshot snapshot) {
    return table.nameHistory(snapshot);
  }

  @Override
  public Optional<Backlog> backlog(String id, Snapshot upTo) {
    return table.backlog(id, upTo);
  }

  @Override
  public int rowGroups(Slice slice) {
    return table.rowGroups(slice);
  }

  @Override
  public SliceSize size(Snapshot snapshot, Slice slice, List<Field> columns) {
    return table.size(snapshot, slice, columns);
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    table.read(snapshot, slice, part, columns, sink);
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    table.readByLibrary(snapshot, slice, columns, sink);
  }

  @Override
  public BitSet deletedRows(Snapshot snapshot, Slice slice, Part part) {
    return table.deletedRows(snapshot, slice, part);
  }

  @Override
  public void close() {
    table.close();
  }
}
