package io.lakesync.simulation;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A lake table as a list of snapshots. A row group stands for its rows. */
final class SourceModel implements LakeTable {
  static final long TARGET_SIZE = 1024;
  private static final int ROW_GROUPS = 3;
  private static final List<Field> COLUMNS = List.of(Field.of("n", Type.of(Type.Kind.INT)));

  private record Version(Snapshot snapshot, List<Slice> slices) {}

  private final List<Version> history = new ArrayList<>();
  private final Set<List<String>> everCommitted = new HashSet<>();
  private final Random random;
  private Runnable beforeCall = () -> {};
  private int oldestKept;
  private int tableNumber;
  private int files;

  SourceModel(Random random) {
    this.random = random;
    commit(List.of(newFile(), newFile()));
  }

  void beforeEachCall(Runnable action) {
    beforeCall = action;
  }

  /** Commits an append, an update, a delete, a restore or a re-creation. */
  void change() {
    List<Slice> slices = new ArrayList<>(last().slices());
    int kind = random.nextInt(20);
    if (kind == 0) {
      tableNumber++;
      vacuum();
      slices = List.of(newFile());
    } else if (kind == 1) {
      slices = history.get(random.nextInt(oldestKept, history.size())).slices();
    } else if (kind == 2) {
      slices.clear();
    } else {
      slices.removeIf(slice -> kind < 12 && random.nextInt(3) == 0);
      IntStream.range(0, random.nextInt(3)).mapToObj(i -> newFile()).forEach(slices::add);
    }
    commit(slices);
  }

  /** Forgets every snapshot but the latest, and the files that only they had. */
  void vacuum() {
    oldestKept = history.size() - 1;
  }

  boolean hasFile(Slice slice) {
    return history.subList(oldestKept, history.size()).stream()
        .anyMatch(version -> version.slices().contains(slice));
  }

  static List<String> rows(List<Slice> slices, Part part) {
    return slices.stream()
        .flatMap(
            slice ->
                IntStream.range(0, ROW_GROUPS)
                    .filter(group -> part.holds(group, ROW_GROUPS))
                    .mapToObj(group -> slice.id() + "#" + group))
        .sorted()
        .toList();
  }

  boolean everHad(List<String> rows) {
    return everCommitted.contains(rows);
  }

  List<String> latestRows() {
    return rows(last().slices(), Part.WHOLE);
  }

  @Override
  public Snapshot latest() {
    Snapshot latest = last().snapshot();
    beforeCall.run();
    return latest;
  }

  @Override
  public Snapshot at(String id) {
    beforeCall.run();
    return kept(id).snapshot();
  }

  @Override
  public void slices(Snapshot snapshot, Consumer<Slice> sink) {
    beforeCall.run();
    kept(snapshot.id()).slices().forEach(sink);
  }

  @Override
  public Optional<Backlog> backlog(String id, Snapshot upTo) {
    return Optional.empty();
  }

  @Override
  public void slices(Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
    throw new AssertionError("Only a filter may ask for bounds");
  }

  @Override
  public int rowGroups(Slice slice) {
    return ROW_GROUPS;
  }

  @Override
  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    throw new AssertionError("The controller must never read rows");
  }

  @Override
  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    read(snapshot, slice, Part.WHOLE, columns, sink);
  }

  @Override
  public void close() {}

  private Version kept(String id) {
    if (Integer.parseInt(id) < oldestKept) {
      throw new LakeException("Version " + id + " is cleaned up");
    }
    return history.get(Integer.parseInt(id));
  }

  private Version last() {
    return history.get(history.size() - 1);
  }

  private void commit(List<Slice> slices) {
    String id = Integer.toString(history.size());
    history.add(new Version(new Snapshot("t" + tableNumber, id, "", COLUMNS, ""), slices));
    everCommitted.add(latestRows());
  }

  private Slice newFile() {
    long[] sizes = {10, 10, 10, 600, 900, 2500};
    return new Slice("f" + files++, "", sizes[random.nextInt(sizes.length)], true, "");
  }
}
