package io.lakesync.it.sources;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.testing.Rows;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks what masks rely on in a slice that is a data file plus later changes. */
public final class ChangedSlices {
  private ChangedSlices() {}

  /** The slices, with each that has halves replaced by them. */
  public static List<Slice> halved(List<Slice> slices) {
    return slices.stream()
        .flatMap(
            slice ->
                slice.hasHalves()
                    ? Stream.of(
                        slice.withRows(Slice.Rows.STORED), slice.withRows(Slice.Rows.LOGGED))
                    : Stream.of(slice))
        .toList();
  }

  /**
   * Fails unless a snapshot's halved slices have the expected rows, and each slice with deletes is
   * a file of an earlier snapshot less its deleted rows.
   *
   * @param files the earlier snapshots' slices without deletes, by id; this snapshot's are added
   * @return the number of deleted rows
   */
  public static int assertHold(
      LakeTable table,
      Snapshot snapshot,
      List<Slice> slices,
      Rows expected,
      Map<String, Slice> files) {
    LakeRows.read(table, snapshot, halved(slices), snapshot.columns()).assertEqualTo(expected);
    int deleted = 0;
    for (Slice slice : halved(slices)) {
      if (slice.hasDeletes()) {
        assertThat(files).containsKey(slice.fileId());
        deleted +=
            assertIsFileLessDeletedRows(
                table, snapshot, slice, files.get(slice.fileId()), Part.WHOLE);
      } else {
        files.put(slice.id(), slice);
      }
    }
    return deleted;
  }

  /** Fails unless a slice's parts make up the expected rows, and each has its own deletes. */
  public static void assertPartsHold(
      LakeTable table, Snapshot snapshot, Slice slice, Slice file, Rows expected) {
    for (Part first :
        List.of(new Part(0, 2), new Part(0, table.rowGroups(slice) + 2), Part.ofRows(0, 7))) {
      List<Map<String, Object>> whole = new ArrayList<>();
      for (int index = 0; index < first.count(); index++) {
        Part part = first.withIndex(index);
        List<Map<String, Object>> rows = rows(table, snapshot, slice, part);
        assertThat(rows).hasSizeLessThan(expected.size());
        assertIsFileLessDeletedRows(table, snapshot, slice, file, part);
        whole.addAll(rows);
      }
      new Rows(List.of(), whole).assertEqualTo(expected);
    }
  }

  /** Fails unless the slices have the expected rows when each is read in three parts. */
  static void assertThirdsHold(
      LakeTable table, Snapshot snapshot, List<Slice> slices, Rows expected) {
    List<Map<String, Object>> whole = new ArrayList<>();
    for (Slice slice : slices) {
      for (int index = 0; index < 3; index++) {
        whole.addAll(rows(table, snapshot, slice, Part.ofRows(index, 3)));
      }
    }
    new Rows(List.of(), whole).assertEqualTo(expected);
  }

  /**
   * Fails unless one part of a slice with deletes has the rows of the unchanged file, in the same
   * order, less its deleted rows.
   *
   * @return the number of deleted rows
   */
  static int assertIsFileLessDeletedRows(
      LakeTable table, Snapshot snapshot, Slice slice, Slice file, Part part) {
    List<Map<String, Object>> stored = rows(table, snapshot, file, part);
    BitSet deleted = table.deletedRows(snapshot, slice, part);

    assertThat(deleted.length()).isLessThanOrEqualTo(stored.size());
    assertThat(rows(table, snapshot, slice, part))
        .isEqualTo(
            IntStream.range(0, stored.size())
                .filter(row -> !deleted.get(row))
                .mapToObj(stored::get)
                .toList());
    return deleted.cardinality();
  }

  private static List<Map<String, Object>> rows(
      LakeTable table, Snapshot snapshot, Slice slice, Part part) {
    List<Batch> batches = new ArrayList<>();
    table.read(snapshot, slice, part, snapshot.columns(), batches::add);
    return LakeRows.of(snapshot.columns(), batches).values();
  }
}
