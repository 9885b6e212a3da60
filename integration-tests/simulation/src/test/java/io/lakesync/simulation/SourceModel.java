package io.lakesync.simulation;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A lake table as a list of snapshots. */
final class SourceModel implements LakeTable {
  static final long TARGET_SIZE = 1024;
  private static final List<Field> COLUMNS = List.of(Field.of("n", Type.of(Type.Kind.INT)));

  private record Version(Snapshot snapshot, List<SourceFile> files, BitSet mirroredRows) {}

  private final List<Version> history = new ArrayList<>();
  private final Set<BitSet> everCommitted = new HashSet<>();
  private final Map<String, SourceFile> filesById = new HashMap<>();
  private final Random random;
  private Runnable beforeCall = () -> {};
  private int oldestKept;
  private int tableNumber;
  private int nextRow;

  SourceModel(Random random) {
    this.random = random;
    commit(List.of(newFile(), newFile(), newFile()));
  }

  /** Stands for the mirror's filter, which leaves gaps in every row map. */
  static boolean isMirrored(int row) {
    return row % 7 != 0;
  }

  /** Stands for Pinot's partition function. */
  static int partitionOf(int row, int partitions) {
    return row % partitions;
  }

  void beforeEachCall(Runnable action) {
    beforeCall = action;
  }

  /** Commits an append, a rewrite or removal of files, or a re-creation. */
  void changeFiles() {
    List<SourceFile> files = new ArrayList<>(last().files());
    int kind = random.nextInt(20);
    if (kind == 0) {
      tableNumber++;
      vacuum();
      files = List.of(newFile());
    } else if (kind == 1) {
      files.clear();
    } else {
      files.removeIf(file -> kind < 12 && random.nextInt(3) == 0);
      IntStream.range(0, random.nextInt(3)).mapToObj(i -> newFile()).forEach(files::add);
    }
    commit(files);
  }

  /** Commits a MERGE that changes a row in about half of the files. */
  void changeRows() {
    List<SourceFile> files = new ArrayList<>(last().files());
    files.replaceAll(file -> random.nextBoolean() ? file.changed(nextRow++, random) : file);
    commit(files);
  }

  /** Commits an earlier snapshot's files again, which brings deleted rows back. */
  void restore() {
    commit(history.get(random.nextInt(oldestKept, history.size())).files());
  }

  /** Forgets every snapshot but the latest, and the files that only they had. */
  void vacuum() {
    oldestKept = history.size() - 1;
  }

  boolean hasFile(Slice slice) {
    return history.subList(oldestKept, history.size()).stream()
        .anyMatch(version -> version.files().contains(fileOf(slice)));
  }

  SourceFile fileOf(Slice slice) {
    return filesById.get(slice.locator());
  }

  boolean everHad(BitSet rows) {
    return everCommitted.contains(rows);
  }

  BitSet latestRows() {
    return last().mirroredRows();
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
    kept(snapshot.id()).files().stream().map(SourceFile::slice).forEach(sink);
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
    return SourceFile.ROW_GROUPS;
  }

  @Override
  public BitSet deletedRows(Snapshot snapshot, Slice slice, Part part) {
    if (fileOf(slice).kind() != DataFileWithDeletesOrLogs.Kind.POSITION_DELETES) {
      throw new AssertionError("The controller must never read keys");
    }
    beforeCall.run();
    return fileOf(slice).deletedRows(part);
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

  /** Commits a snapshot that has exactly these files. */
  void commit(List<SourceFile> files) {
    BitSet rows = new BitSet();
    for (SourceFile file : files) {
      filesById.put(file.id(), file);
      file.read(Slice.Rows.ALL, Part.WHOLE).forEach(row -> rows.set(row, isMirrored(row)));
    }
    String id = Integer.toString(history.size());
    history.add(new Version(new Snapshot("t" + tableNumber, id, "", COLUMNS, ""), files, rows));
    everCommitted.add(rows);
  }

  private SourceFile newFile() {
    long[] sizes = {10, 10, 10, 600, 900, 2500};
    DataFileWithDeletesOrLogs.Kind[] kinds = DataFileWithDeletesOrLogs.Kind.values();
    int firstRow = nextRow;
    nextRow += SourceFile.ROWS;
    return SourceFile.written(
        firstRow, sizes[random.nextInt(sizes.length)], kinds[random.nextInt(kinds.length)]);
  }
}
