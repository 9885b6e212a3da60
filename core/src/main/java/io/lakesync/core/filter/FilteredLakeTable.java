package io.lakesync.core.filter;

import io.lakesync.core.Hashes;
import io.lakesync.core.filter.RowCondition.Fixed;
import io.lakesync.core.isolation.ForwardingLakeTable;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecipeFilter;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A source as a filter shows it on one day: only the slices and the rows that it keeps. */
public final class FilteredLakeTable extends ForwardingLakeTable {
  private static final int DAY_LENGTH = "2024-01-31".length();

  private final RowFilter filter;

  private FilteredLakeTable(LakeTable table, RowFilter filter) {
    super(table);
    this.filter = filter;
  }

  /** The table as a mirror of this snapshot holds it. Closing either closes both. */
  public static LakeTable of(
      LakeTable table, Snapshot snapshot, Recipe recipe, SnapshotStamp goal) {
    return recipe.selection().equals(RecipeFilter.ALL)
        ? table
        : new FilteredLakeTable(
            table, new RowFilter(recipe.selection().sql(), snapshot.columns(), goal.day()));
  }

  @Override
  public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    List<Field> all = withFiltersColumns(columns);
    List<Integer> positions = filter.columns().stream().map(all::indexOf).toList();
    super.slices(
        snapshot,
        all,
        (slice, bounds) -> {
          List<Bounds> tested = positions.stream().map(bounds::get).toList();
          RowCondition open = filter.condition().given(tested);
          if (open != Fixed.NEVER) {
            String partition = firstDay(tested) + slice.partition();
            sink.accept(
                new Slice(
                    id(slice, open), partition, slice.bytes(), slice.splittable(), slice.locator()),
                bounds.subList(0, columns.size()));
          }
        });
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    List<Field> all = withFiltersColumns(columns);
    super.read(snapshot, slice, part, all, keeping(all, columns.size(), sink));
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    List<Field> all = withFiltersColumns(columns);
    super.readByLibrary(snapshot, slice, all, keeping(all, columns.size(), sink));
  }

  /**
   * The date decides a slice's rows only through what its bounds leave open of the condition. With
   * that in its id, the id changes from day to day on the window's edge alone.
   */
  private String id(Slice slice, RowCondition open) {
    return open == Fixed.ALWAYS || !filter.selection().dated()
        ? slice.id()
        : slice.id() + " where " + Hashes.of(List.of(open.toString()));
  }

  /**
   * Has the slices that reach the window's edge together packed together. In the source's own
   * order, every segment could hold one of them.
   */
  private String firstDay(List<Bounds> tested) {
    return filter
        .window()
        .map(column -> column.bounds(tested).min())
        .map(Object::toString)
        .map(least -> least.substring(0, Math.min(least.length(), DAY_LENGTH)) + " ")
        .orElse("");
  }

  private List<Field> withFiltersColumns(List<Field> columns) {
    return Stream.concat(
            columns.stream(), filter.columns().stream().filter(c -> !columns.contains(c)))
        .toList();
  }

  private Consumer<Batch> keeping(List<Field> all, int asked, Consumer<Batch> sink) {
    List<Integer> positions = filter.columns().stream().map(all::indexOf).toList();
    return batch -> {
      List<Vector> tested = positions.stream().map(batch.columns()::get).toList();
      BitSet kept = filter.condition().rows(new Batch(batch.rows(), tested));
      Batch whole = new Batch(batch.rows(), batch.columns().subList(0, asked));
      if (kept.cardinality() == batch.rows()) {
        sink.accept(whole);
      } else if (!kept.isEmpty()) {
        sink.accept(new BatchRowSelector(kept).of(whole));
      }
    };
  }
}
