package io.lakesync.benchmarks;

import static java.util.Objects.requireNonNull;

import io.lakesync.benchmarks.BenchmarkTableSchema.ColumnType;
import io.lakesync.testing.Checksum;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * A small Delta table whose rows are updated at random, again and again, with a model of what it
 * holds. One row is never updated, and has a note that occurs nowhere else.
 */
final class ChangeCaptureTable {
  static final int ROWS = 200_000;
  static final int ROWS_PER_MERGE = ROWS / 1000;
  static final int MARKED_ID = 0;

  /** The columns that {@link #checksum} sums. */
  static final List<String> SUMMED = List.of("id", "amount", "revision");

  private static final int FILES = 8;
  private static final BenchmarkTableSchema TABLE_SCHEMA =
      new BenchmarkTableSchema(
          new TreeMap<>(
              Map.of(
                  "id", ColumnType.INT,
                  "amount", ColumnType.INT,
                  "revision", ColumnType.INT,
                  "note", ColumnType.STRING)),
          "{}");

  final MergeOnReadDeltaTable delta = new MergeOnReadDeltaTable(TABLE_SCHEMA);
  final String markedNote = "erase-me-" + UUID.randomUUID();

  private final Random random = new Random(1);
  private final Map<Integer, StoredRow> rowsById = new HashMap<>();

  /** A row's current version, and where that is. */
  private record StoredRow(int id, int amount, int revision, Path file, int position) {}

  ChangeCaptureTable() throws IOException {
    int rowsPerFile = ROWS / FILES;
    Map<Path, Integer> files = new HashMap<>();
    for (int first = 0; first < ROWS; first += rowsPerFile) {
      int[] ids = IntStream.range(first, first + rowsPerFile).toArray();
      files.put(write("part-" + first, ids, 0), rowsPerFile);
    }
    delta.commit(files, Map.of());
  }

  /** Commits a MERGE, counted from 1. Its rows get that number as their revision. */
  void merge(int number) throws IOException {
    int[] ids = random.ints(MARKED_ID + 1, ROWS).distinct().limit(ROWS_PER_MERGE).toArray();
    Map<Path, RoaringBitmap> deleted = remove(ids);
    delta.commit(Map.of(write("merge-" + number, ids, number), ids.length), deleted);
  }

  /** Commits a new row, whose id is {@link #ROWS}. */
  void appendRow() throws IOException {
    delta.commit(Map.of(write("append", new int[] {ROWS}, 0), 1), Map.of());
  }

  void deleteMarkedRow() throws IOException {
    delta.commit(Map.of(), remove(MARKED_ID));
  }

  Checksum checksum() {
    LongSummaryStatistics ids =
        rowsById.values().stream().mapToLong(StoredRow::id).summaryStatistics();
    return new Checksum(
        Stream.of(
                ids.getCount(),
                ids.getSum(),
                rowsById.values().stream().mapToLong(StoredRow::amount).sum(),
                rowsById.values().stream().mapToLong(StoredRow::revision).sum())
            .map(BigDecimal::valueOf)
            .toList());
  }

  /** Takes rows out of the model, and returns their positions in each file. */
  private Map<Path, RoaringBitmap> remove(int... ids) {
    Map<Path, RoaringBitmap> positions = new HashMap<>();
    for (int id : ids) {
      StoredRow row = requireNonNull(rowsById.remove(id));
      positions.computeIfAbsent(row.file(), file -> new RoaringBitmap()).add(row.position());
    }
    return positions;
  }

  private Path write(String name, int[] ids, int revision) throws IOException {
    Path file = delta.dataFile(name);
    List<StoredRow> rows =
        IntStream.range(0, ids.length)
            .mapToObj(i -> new StoredRow(ids[i], random.nextInt(1_000_000), revision, file, i))
            .toList();
    rows.forEach(row -> rowsById.put(row.id(), row));
    return TABLE_SCHEMA.write(
        file,
        rows,
        (row, fields) ->
            fields
                .append("id", row.id())
                .append("amount", row.amount())
                .append("revision", row.revision())
                .append("note", row.id() == MARKED_ID ? markedNote : randomNote()));
  }

  private String randomNote() {
    return new UUID(random.nextLong(), random.nextLong()).toString();
  }
}
