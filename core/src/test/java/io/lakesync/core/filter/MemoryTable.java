package io.lakesync.core.filter;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.ResolvedIngestionFunctions;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A source of one snapshot, with a batch and its bounds for each slice. */
final class MemoryTable implements LakeTable {
  private final Snapshot snapshot;
  private final List<Batch> batches = new ArrayList<>();
  private final List<List<Bounds>> bounds = new ArrayList<>();

  MemoryTable(Field... columns) {
    snapshot = new Snapshot("table", "0", "", List.of(columns), "");
  }

  static Field field(String name, Kind kind) {
    return Field.of(name, Type.of(kind));
  }

  MemoryTable add(Batch batch, List<Bounds> ofColumns) {
    batches.add(batch);
    bounds.add(ofColumns);
    return this;
  }

  LakeTable filtered(String sql, LocalDate day) {
    RecordedFilter selection = new RowFilter(sql, snapshot.columns(), day).selection();
    Recipe recipe =
        new Recipe(
            "table",
            List.of(),
            TimeColumnAndPruning.NONE,
            ResolvedIngestionFunctions.NONE,
            selection);
    long lastMoment = Duration.ofDays(day.toEpochDay() + 1).toMillis() - 1;
    return FilteredLakeTable.of(this, snapshot, recipe, SnapshotStamp.of(snapshot, lastMoment));
  }

  static List<Slice> slices(LakeTable table) {
    List<Slice> slices = new ArrayList<>();
    table.slices(table.latest(), slices::add);
    return slices;
  }

  /** The values of the first column. */
  static List<Object> firstColumn(LakeTable table, List<Slice> slices) {
    Field first = table.latest().columns().get(0);
    List<Object> values = new ArrayList<>();
    for (Slice slice : slices) {
      table.read(
          table.latest(),
          slice,
          Part.WHOLE,
          List.of(first),
          batch -> {
            assertThat(batch.columns()).hasSize(1);
            IntStream.range(0, batch.rows())
                .forEach(row -> values.add(batch.columns().get(0).get(row, first.type())));
          });
    }
    return values;
  }

  @Override
  public Snapshot latest() {
    return snapshot;
  }

  @Override
  public Snapshot at(String id) {
    return snapshot;
  }

  @Override
  public void slices(Snapshot of, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    for (int i = 0; i < batches.size(); i++) {
      sink.accept(new Slice("s" + i, "", 1, false, "" + i), pick(bounds.get(i), columns));
    }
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
  public void read(Snapshot of, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    Batch batch = batches.get(Integer.parseInt(slice.locator()));
    sink.accept(new Batch(batch.rows(), pick(batch.columns(), columns)));
  }

  @Override
  public void readByLibrary(Snapshot of, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    read(of, slice, Part.WHOLE, columns, sink);
  }

  @Override
  public void close() {}

  private <T> List<T> pick(List<T> all, List<Field> columns) {
    return columns.stream().map(snapshot.columns()::indexOf).map(all::get).toList();
  }
}
