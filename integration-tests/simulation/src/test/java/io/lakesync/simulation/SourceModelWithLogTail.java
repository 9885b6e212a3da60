package io.lakesync.simulation;

import io.lakesync.core.ForwardingLakeTable;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The model's table, which also tells the changes between any two snapshots that it still has. */
final class SourceModelWithLogTail extends ForwardingLakeTable {
  private final SourceModel model;

  SourceModelWithLogTail(SourceModel model) {
    super(model);
    this.model = model;
  }

  @Override
  public void slices(Snapshot snapshot, Consumer<Slice> sink) {
    model.slices(snapshot, sink);
  }

  @Override
  public Optional<Set<String>> changedSlices(
      Snapshot from, Snapshot to, List<Field> columns, BiConsumer<Slice, List<Bounds>> added) {
    Set<Slice> gone = new HashSet<>();
    List<Slice> now = new ArrayList<>();
    model.slices(from, gone::add);
    model.slices(to, now::add);
    for (Slice slice : now) {
      if (!gone.remove(slice)) {
        added.accept(slice, List.of());
      }
    }
    return Optional.of(gone.stream().map(this::keyOf).collect(Collectors.toSet()));
  }

  @Override
  public String keyOf(Slice slice) {
    return "file " + model.fileOf(slice).firstRow();
  }
}
