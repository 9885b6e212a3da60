package io.lakesync.lake.api;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * An open source table, which is only ever read. Several threads may call {@link #read} at once.
 * Every method reports trouble as a {@link LakeException}: a table that is missing or unreadable is
 * never an empty one.
 */
public interface LakeTable extends AutoCloseable {
  /** The newest committed snapshot. Lists no data files. */
  Snapshot latest();

  /** The snapshot with this {@link Snapshot#id}, if the table still has it. Lists no data files. */
  Snapshot at(String id);

  /** Hands over every slice of a snapshot that this same object returned. Opens no data files. */
  default void slices(Snapshot snapshot, Consumer<Slice> sink) {
    slices(snapshot, List.of(), (slice, none) -> sink.accept(slice));
  }

  /** As above, and with each slice the bounds of these columns, in their order. */
  void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink);

  /**
   * The commits after the snapshot with this id, up to one that this same object returned. Empty if
   * that snapshot is not among its known ancestors. Lists no data files.
   */
  Optional<Backlog> backlog(String id, Snapshot upTo);

  /** How many row groups a {@link Slice#splittable} slice has. Reads only its footer. */
  int rowGroups(Slice slice);

  /**
   * Hands over the live rows of one part of a slice. The snapshot and the slice may come from
   * another process, and the table may have moved on since; the rows are still the snapshot's. An
   * exception that the sink throws passes through unchanged.
   *
   * @param columns some of the snapshot's columns, in the order that each batch will have them
   */
  void read(Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink);

  /**
   * Hands over the live rows of a whole slice as the format's own library reads them. It is slower
   * than {@link #read} and shares no decoding with it, so that it can check it.
   */
  void readByLibrary(Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink);

  @Override
  void close();
}
