package io.lakesync.benchmarks;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * A Delta table of lineitem in 40 files, which are four copies of ten. Each of its MERGEs updates a
 * random 0.1% of every file's rows, and none updates a row twice.
 */
final class MergedLineItemTable {
  static final int FILES = 40;

  static final int ROWS_PER_UPDATED_ROW = 1000;

  private static final int DISTINCT_FILES = 10;

  /** Scale factor 1 has six million rows, so this leaves enough for every file. */
  private static final double ROWS_PER_SCALE_FACTOR = 5e6;

  private final MergeOnReadDeltaTable table =
      new MergeOnReadDeltaTable(TpchLineItemDataset.TABLE_SCHEMA);
  private final int rowsPerFile;
  private final int updatesPerFile;

  /** For each file, the positions that the MERGEs will update, in the order of the MERGEs. */
  private final List<int[]> positionsToUpdate;

  private final List<GeneratedFile> generated;

  /** A file, with those of its rows that a MERGE will update in any copy, by position. */
  private record GeneratedFile(Path path, Map<Integer, LineItem> rowsToUpdate) {}

  MergedLineItemTable(int rows, int merges) throws IOException {
    rowsPerFile = rows / FILES;
    updatesPerFile = rowsPerFile / ROWS_PER_UPDATED_ROW;
    positionsToUpdate =
        IntStream.range(0, FILES).mapToObj(file -> randomPositions(file, merges)).toList();
    Path folder = Checkout.folder("lineitem");
    generated =
        IntStream.range(0, DISTINCT_FILES)
            .parallel()
            .mapToObj(number -> Unchecked.get(() -> generate(folder, number)))
            .toList();
    Map<Path, Integer> files = new HashMap<>();
    for (int file = 0; file < FILES; file++) {
      files.put(Files.createLink(path(file), originalOf(file).path()), rowsPerFile);
    }
    table.commit(files, Map.of());
  }

  TableDefinition mirror() {
    return table.mirrorWithSegmentPerFile();
  }

  int rows() {
    return FILES * rowsPerFile;
  }

  int rowsPerMerge() {
    return FILES * updatesPerFile;
  }

  /** Commits a MERGE, counted from 1. It sets tax to its number, which no row had before. */
  void merge(int number) throws IOException {
    List<LineItem> updated = new ArrayList<>();
    Map<Path, RoaringBitmap> deleted = new HashMap<>();
    for (int file = 0; file < FILES; file++) {
      int[] positions =
          Arrays.copyOfRange(
              positionsToUpdate.get(file), (number - 1) * updatesPerFile, number * updatesPerFile);
      IntStream.of(positions).mapToObj(originalOf(file).rowsToUpdate()::get).forEach(updated::add);
      deleted.put(path(file), RoaringBitmap.bitmapOfUnordered(positions));
    }
    Path file =
        TpchLineItemDataset.TABLE_SCHEMA.write(
            table.dataFile("merge-" + number),
            updated,
            (item, row) -> TpchLineItemDataset.fill(item, number, row));
    table.commit(Map.of(file, updated.size()), deleted);
  }

  private int[] randomPositions(int file, int merges) {
    return new Random(file)
        .ints(0, rowsPerFile)
        .distinct()
        .limit((long) merges * updatesPerFile)
        .toArray();
  }

  private GeneratedFile generate(Path folder, int number) throws IOException {
    RoaringBitmap wanted = new RoaringBitmap();
    for (int copy = number; copy < FILES; copy += DISTINCT_FILES) {
      wanted.add(positionsToUpdate.get(copy));
    }
    double scale = DISTINCT_FILES / ROWS_PER_SCALE_FACTOR * rowsPerFile;
    Iterator<LineItem> items = new LineItemGenerator(scale, number + 1, DISTINCT_FILES).iterator();
    Map<Integer, LineItem> rowsToUpdate = new HashMap<>();
    Path path =
        TpchLineItemDataset.TABLE_SCHEMA.write(
            folder.resolve(number + ".parquet"),
            IntStream.range(0, rowsPerFile).boxed().toList(),
            (position, row) -> {
              LineItem item = items.next();
              if (wanted.contains(position)) {
                rowsToUpdate.put(position, item);
              }
              TpchLineItemDataset.fill(item, item.getTax(), row);
            });
    return new GeneratedFile(path, rowsToUpdate);
  }

  private GeneratedFile originalOf(int file) {
    return generated.get(file % DISTINCT_FILES);
  }

  private Path path(int file) {
    return table.dataFile("part-" + file);
  }
}
