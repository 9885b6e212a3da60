package io.lakesync.lake.api;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * An open source table, which is never written to. Several threads may call {@link #read} at once.
 * Every method reports failure with a {@link LakeException}, so a missing or unreadable table never
 * looks like an empty one.
 */
public interface LakeTable extends AutoCloseable {
  /** The newest committed snapshot. Lists no data files. */
  Snapshot latest();

  /** The snapshot with this {@link Snapshot#id}, if the table still has it. Lists no data files. */
  Snapshot at(String id);

  /**
   * The names that columns have had up to this snapshot, which must come from this same object.
   * Empty if the caller must keep that history itself, from the snapshots that it sees. A format
   * whose table id is constant never answers so, since its field ids repeat in a re-created table.
   */
  default Optional<ColumnNameHistory> nameHistory(Snapshot snapshot) {
    return Optional.empty();
  }

  /**
   * Passes every slice of a snapshot to the sink. The snapshot must come from this same object.
   * Opens no data files.
   */
  default void slices(Snapshot snapshot, Consumer<Slice> sink) {
    slices(snapshot, List.of(), (slice, none) -> sink.accept(slice));
  }

  /**
   * Like {@link #slices(Snapshot, Consumer)}, but passes each slice with the bounds of the given
   * columns, in the same order.
   */
  void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink);

  /**
   * Tells how the slices of {@code to} differ from those of {@code from}, by the table's log alone.
   * Take the slices of {@code from}, drop those with the returned {@link #keyOf keys}, and add
   * those that the sink gets: the result is what {@link #slices} gives for {@code to}. That holds
   * unless a key that is returned or added belongs to two slices of one snapshot.
   *
   * @param from may come from an earlier object for the same location
   * @param to must come from this same object
   * @return empty if the log does not tell, or listing is cheaper. The sink then gets nothing
   */
  default Optional<Set<String>> changedSlices(
      Snapshot from, Snapshot to, List<Field> columns, BiConsumer<Slice, List<Bounds>> added) {
    return Optional.empty();
  }

  /**
   * The name by which the table's log removes a slice. It depends only on the slice's locator, and
   * takes no request.
   */
  default String keyOf(Slice slice) {
    return slice.locator();
  }

  /**
   * Counts the commits from the snapshot with this id to {@code upTo}, which must come from this
   * same object. Empty if the id is not a known ancestor of {@code upTo}. Lists no data files.
   */
  Optional<Backlog> backlog(String id, Snapshot upTo);

  /** The number of row groups in a {@link Slice#splittable} slice. Reads only the file's footer. */
  int rowGroups(Slice slice);

  /**
   * The stored rows of any slice, and the decoded bytes of some of the snapshot's columns. Reads
   * the footer of its data file, and a few values of a string column whose size the footer does not
   * tell. Several threads may call this at once.
   */
  default SliceSize size(Snapshot snapshot, Slice slice, List<Field> columns) {
    return SliceSize.guessedFrom(slice.bytes());
  }

  /**
   * Passes the rows of one part of a slice to the sink, without the deleted ones. The snapshot and
   * the slice may come from another process, and the rows are those of the snapshot even if the
   * table has had later commits. An exception that the sink throws passes through unchanged.
   *
   * @param columns some of the snapshot's columns, in the order in which each batch will have them
   */
  void read(Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink);

  /**
   * The stored rows that {@link #read} leaves out of one part of a slice that {@link
   * Slice#hasDeletes}. They are numbered from the part's first stored row, and none lies beyond its
   * last. Only a format that lists slices with changes implements this.
   */
  default BitSet deletedRows(Snapshot snapshot, Slice slice, Part part) {
    throw new IllegalArgumentException("The slice has no deletes");
  }

  /**
   * Reads a whole slice, never one of its halves, with the format's own library. This is slower
   * than {@link #read} and shares no decoding code with it, so verification uses it as an
   * independent check.
   */
  void readByLibrary(Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink);

  @Override
  void close();
}
