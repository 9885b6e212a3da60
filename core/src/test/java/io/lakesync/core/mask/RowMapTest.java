package io.lakesync.core.mask;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

class RowMapTest {
  private static final int SEEDS = 200;
  private static final int SUCCESSIVE_MASKS = 6;

  /** A row of a base, known by where the source stores it. */
  private record Row(String file, int position) {}

  /** A base that remembers each of its rows, and the source as later commits leave it. */
  private static final class NaiveBase {
    final Random random;
    final List<Row> rows = new ArrayList<>();
    final List<RowMap.FileRows> files = new ArrayList<>();
    final Map<String, Integer> sizes = new TreeMap<>();

    /** By the files that the source still has. */
    final Map<String, RoaringBitmap> deleted = new TreeMap<>();

    NaiveBase(int seed) {
      random = new Random(seed);
      // A few files are large enough to span several of a bitmap's containers.
      int largest = seed % 100 == 0 ? 150_000 : 40;
      for (int number = random.nextInt(4); number >= 0; number--) {
        add("file" + number, random.nextInt(largest), random.nextInt(5) * 25);
      }
    }

    private void add(String file, int size, int filteredPercent) {
      sizes.put(file, size);
      deleted.put(file, someRows(file));
      RoaringBitmap kept = new RoaringBitmap();
      int read = 0;
      for (int position = 0; position < size; position++) {
        if (!deleted.get(file).contains(position)) {
          if (random.nextInt(100) >= filteredPercent) {
            kept.add(read);
            rows.add(new Row(file, position));
          }
          read++;
        }
      }
      files.add(new RowMap.FileRows(file, deleted.get(file), kept));
    }

    private RoaringBitmap someRows(String file) {
      int percent = random.nextInt(3) * 15;
      RoaringBitmap some = new RoaringBitmap();
      IntStream.range(0, sizes.get(file))
          .filter(row -> random.nextInt(100) < percent)
          .forEach(some::add);
      return some;
    }

    /** Removes files, deletes rows and restores some. Returns the deletes of the changed files. */
    Map<String, RoaringBitmap> commit() {
      deleted.keySet().removeIf(file -> random.nextInt(10) == 0);
      Map<String, RoaringBitmap> changed = new HashMap<>();
      for (RowMap.FileRows file : files) {
        if (deleted.containsKey(file.file()) && random.nextBoolean()) {
          RoaringBitmap staying =
              random.nextInt(4) == 0 ? file.deleted() : deleted.get(file.file());
          changed.put(file.file(), RoaringBitmap.or(staying, someRows(file.file())));
        }
      }
      deleted.putAll(changed);
      return changed;
    }

    int[] rowsThatAreGone() {
      return IntStream.range(0, rows.size()).filter(index -> isGone(rows.get(index))).toArray();
    }

    private boolean isGone(Row row) {
      return !deleted.containsKey(row.file()) || deleted.get(row.file()).contains(row.position());
    }
  }

  @Test
  void eachOfSuccessiveMasksHidesExactlyTheRowsThatTheSourceLacks() throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      NaiveBase base = new NaiveBase(seed);
      RowMap stored = RowMap.fromBytes(new RowMap(base.files).toBytes());
      assertThat(stored.rows()).isEqualTo(base.rows.size());
      RoaringBitmap mask = new RoaringBitmap();
      for (int commit = 0; commit < SUCCESSIVE_MASKS; commit++) {
        Map<String, RoaringBitmap> changed = base.commit();
        mask = stored.mask(base.deleted.keySet(), changed, mask).orElseThrow();
        assertThat(mask.toArray()).as("seed %s", seed).isEqualTo(base.rowsThatAreGone());
      }
    }
  }

  @Test
  void noMaskBringsBackARowThatWasDeletedBeforeTheBaseWasBuilt() {
    RowMap map = new RowMap(List.of(new RowMap.FileRows("f", bitmap(1, 2), bitmap(0, 1, 2))));

    assertThat(map.mask(Set.of("f"), Map.of("f", bitmap(1, 2, 3)), bitmap())).contains(bitmap(1));
    assertThat(map.mask(Set.of("f"), Map.of("f", bitmap(1, 3, 4)), bitmap())).isEmpty();
    assertThat(map.mask(Set.of("f"), Map.of("f", bitmap()), bitmap())).isEmpty();
  }

  @Test
  void theEarlierMaskIsLeftAsItWas() {
    RowMap map = new RowMap(List.of(new RowMap.FileRows("f", bitmap(), bitmap(0, 1, 2))));
    RoaringBitmap earlier = bitmap(0);

    assertThat(map.mask(Set.of("f"), Map.of("f", bitmap(2)), earlier)).contains(bitmap(2));
    assertThat(earlier.toArray()).containsExactly(0);
  }

  @Test
  void aFileThatIsCutShortIsNotTakenForARowMap() throws IOException {
    byte[] bytes = new RowMap(List.of(new RowMap.FileRows("f", bitmap(7), bitmap(0, 5)))).toBytes();

    for (int length = 0; length < bytes.length; length++) {
      byte[] start = Arrays.copyOf(bytes, length);
      assertThatThrownBy(() -> RowMap.fromBytes(start)).isInstanceOf(IOException.class);
    }
  }

  private static RoaringBitmap bitmap(int... rows) {
    return RoaringBitmap.bitmapOf(rows);
  }
}
