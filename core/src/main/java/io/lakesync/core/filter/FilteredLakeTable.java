package io.lakesync.core.filter;

import io.lakesync.core.ForwardingLakeTable;
import io.lakesync.core.Hashes;
import io.lakesync.core.filter.PrunableRowCondition.Fixed;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A source table seen through a filter. It skips the slices whose statistics rule out a match, and
 * drops the rows that do not match.
 */
public final class FilteredLakeTable extends ForwardingLakeTable {
  private static final int DAY_LENGTH = "2024-01-31".length();

  private final RowFilter filter;

  private FilteredLakeTable(LakeTable table, RowFilter filter) {
    super(table);
    this.filter = filter;
  }

  /**
   * Applies the recipe's filter, if any, on the stamp's day. Closing the result closes the table.
   */
  public static LakeTable of(
      LakeTable table, Snapshot snapshot, Recipe recipe, SnapshotStamp stamp) {
    return recipe.selection().equals(RecordedFilter.ALL)
        ? table
        : new FilteredLakeTable(
            table,
            new RowFilter(
                recipe.selection().sql(),
                snapshot.columns(),
                recipe.selection().formerNames(),
                stamp.day()));
  }

  @Override
  public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    super.slices(snapshot, withFilterColumns(columns), skippingSink(columns, sink));
  }

  @Override
  public Optional<Set<String>> changedSlices(
      Snapshot from, Snapshot to, List<Field> columns, BiConsumer<Slice, List<Bounds>> added) {
    return super.changedSlices(from, to, withFilterColumns(columns), skippingSink(columns, added));
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    List<Field> all = withFilterColumns(columns);
    super.read(snapshot, slice, part, all, filteringSink(all, columns.size(), sink));
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    List<Field> all = withFilterColumns(columns);
    super.readByLibrary(snapshot, slice, all, filteringSink(all, columns.size(), sink));
  }

  /**
   * Takes slices with the bounds of the filter's columns too, and passes on those that may match.
   */
  private BiConsumer<Slice, List<Bounds>> skippingSink(
      List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    List<Integer> positions =
        filter.columns().stream().map(withFilterColumns(columns)::indexOf).toList();
    return (slice, bounds) -> {
      List<Bounds> tested = positions.stream().map(bounds::get).toList();
      PrunableRowCondition residual = filter.condition().simplify(tested);
      if (residual != Fixed.NEVER) {
        String partition = firstDay(tested) + slice.partition();
        sink.accept(filtered(slice, partition, residual), bounds.subList(0, columns.size()));
      }
    };
  }

  private Slice filtered(Slice slice, String partition, PrunableRowCondition residual) {
    DataFileWithDeletesOrLogs changes = slice.changes();
    return new Slice(
        id(slice.id(), residual),
        partition,
        slice.bytes(),
        slice.splittable(),
        slice.locator(),
        changes == null
            ? null
            : new DataFileWithDeletesOrLogs(
                changes.kind(),
                id(changes.fileId(), residual),
                changes.fileBytes(),
                changes.fileSplittable()),
        slice.rows());
  }

  /**
   * The id of a filtered slice. The residual is the part of the condition that the slice's
   * statistics cannot decide, and only through it can the date affect the slice's rows. With the
   * residual in the id, only the slices at a moving window's edge get a new id each day.
   */
  private String id(String unfiltered, PrunableRowCondition residual) {
    return residual == Fixed.ALWAYS || !filter.selection().dated()
        ? unfiltered
        : unfiltered + " where " + Hashes.of(List.of(residual.toString()));
  }

  /**
   * The first day that a slice holds, as a prefix for its partition. The planner packs slices in
   * partition order, so those that leave the window together share segments. Otherwise each day
   * could rebuild every segment.
   */
  private String firstDay(List<Bounds> tested) {
    return filter
        .windowColumn()
        .map(column -> column.bounds(tested).min())
        .map(Object::toString)
        .map(min -> min.substring(0, Math.min(min.length(), DAY_LENGTH)) + " ")
        .orElse("");
  }

  private List<Field> withFilterColumns(List<Field> columns) {
    return Stream.concat(
            columns.stream(), filter.columns().stream().filter(c -> !columns.contains(c)))
        .toList();
  }

  private Consumer<Batch> filteringSink(
      List<Field> all, int requestedColumns, Consumer<Batch> sink) {
    List<Integer> positions = filter.columns().stream().map(all::indexOf).toList();
    return batch -> {
      List<Vector> tested = positions.stream().map(batch.columns()::get).toList();
      BitSet everyRow = new BitSet();
      everyRow.set(0, batch.rows());
      BitSet kept = filter.condition().rows(new Batch(batch.rows(), tested), everyRow);
      Batch unfiltered = new Batch(batch.rows(), batch.columns().subList(0, requestedColumns));
      if (kept.cardinality() == batch.rows()) {
        sink.accept(unfiltered);
      } else if (!kept.isEmpty()) {
        sink.accept(new SelectedRowsCopier(kept).of(unfiltered));
      }
    };
  }
}
