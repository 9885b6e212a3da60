package io.lakesync.simulation;

import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One version of a data file in the {@link SourceModel}. A row is a number that no other row has.
 *
 * @param id the id of its slice
 * @param firstRow the first of its stored rows, which are numbered in stored order
 * @param kind how its changes are written
 * @param deleted the positions of the stored rows that are deleted
 * @param logged the rows that its log records add
 */
record SourceFile(
    String id,
    int firstRow,
    long bytes,
    DataFileWithDeletesOrLogs.Kind kind,
    Set<Integer> deleted,
    List<Integer> logged) {
  static final int ROW_GROUPS = 3;
  static final int ROWS = 6 * ROW_GROUPS;
  private static final int HEAVY = 14_000;

  static SourceFile written(int firstRow, long bytes, DataFileWithDeletesOrLogs.Kind kind) {
    return new SourceFile("f" + firstRow, firstRow, bytes, kind, Set.of(), List.of());
  }

  /** Deletes a row. Log records replace it with the new row, and may drop one that they added. */
  SourceFile changed(int newRow, Random random) {
    Set<Integer> nowDeleted = new HashSet<>(deleted);
    nowDeleted.add(random.nextInt(ROWS));
    List<Integer> nowLogged = new ArrayList<>(logged);
    if (kind == DataFileWithDeletesOrLogs.Kind.LOG_RECORDS) {
      nowLogged.removeIf(row -> random.nextInt(4) == 0);
      nowLogged.add(newRow);
    }
    return new SourceFile(fileId() + "@" + newRow, firstRow, bytes, kind, nowDeleted, nowLogged);
  }

  Slice slice() {
    if (deleted.isEmpty()) {
      return new Slice(id, "", bytes, true, id);
    }
    DataFileWithDeletesOrLogs changes = new DataFileWithDeletesOrLogs(kind, fileId(), bytes, true);
    return new Slice(id, "", bytes + logged.size(), true, id, changes, Slice.Rows.ALL);
  }

  /**
   * How many of Pinot's rows each of its rows stands for, as with unnesting. One file in 16 has
   * enough for several segments.
   */
  int pinotRowsPerRow() {
    return firstRow % 16 == 5 ? HEAVY : 1;
  }

  /** The rows that a reader returns, in order. */
  List<Integer> read(Slice.Rows half, Part part) {
    List<Integer> rows = new ArrayList<>();
    if (half != Slice.Rows.LOGGED) {
      positions(part).filter(at -> !deleted.contains(at)).forEach(at -> rows.add(firstRow + at));
    }
    if (half != Slice.Rows.STORED) {
      logged.stream().filter(row -> row % part.count() == part.index()).forEach(rows::add);
    }
    return rows;
  }

  /** Numbered from the part's first row. */
  BitSet deletedRows(Part part) {
    int first = positions(part).findFirst().orElse(0);
    BitSet rows = new BitSet();
    positions(part).filter(deleted::contains).forEach(at -> rows.set(at - first));
    return rows;
  }

  private IntStream positions(Part part) {
    return part.cut() == Part.Cut.ROWS
        ? IntStream.range((int) part.firstRow(ROWS), (int) part.endRow(ROWS))
        : IntStream.range(0, ROWS).filter(at -> part.holds(at * ROW_GROUPS / ROWS, ROW_GROUPS));
  }

  private String fileId() {
    return "f" + firstRow;
  }
}
