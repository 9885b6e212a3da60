package io.lakesync.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.LiveRowShares;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.wire.MaskedSegmentSpec;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Slice;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Plans the MERGEs of {@code benchmarks/run merges}. Each updates a random 0.1% of the rows, so the
 * live data stays the same while the source gains files. {@code -Dmerges=10000} runs for longer.
 */
class ScatteredMergesTest {
  private static final int MERGES = Integer.getInteger("merges", 1000);
  private static final int ROWS = 200_000;
  private static final int FIRST_FILES = 8;
  private static final int ROWS_PER_MERGE = ROWS / 1000;
  private static final long ROW_BYTES = 46;
  private static final long FOOTER_BYTES = 1500;
  private static final long TARGET = FOOTER_BYTES + ROW_BYTES * ROWS / FIRST_FILES;

  private final Random random = new Random(1);
  private final DataFile[] fileOfRow = new DataFile[ROWS];
  private final Map<String, DataFile> filesByHash = new LinkedHashMap<>();
  private final Map<String, Provenance.Data> segments = new LinkedHashMap<>();
  private final Map<String, Integer> baseRows = new HashMap<>();
  private int commits;
  private long builtRows;

  private static final class DataFile {
    private final Slice written;
    private final String hash;
    private final int rows;
    private int live;

    DataFile(String id, int rows) {
      this.written = PlannedMirror.file(id, FOOTER_BYTES + ROW_BYTES * rows);
      this.hash = Hashes.ofFile(written);
      this.rows = rows;
      this.live = rows;
    }

    Slice slice() {
      if (live == rows) {
        return written;
      }
      DataFileWithDeletesOrLogs changes =
          new DataFileWithDeletesOrLogs(
              DataFileWithDeletesOrLogs.Kind.POSITION_DELETES, written.id(), written.bytes(), true);
      String id = written.id() + "-" + live;
      return new Slice(id, "", written.bytes(), true, id, changes, Slice.Rows.ALL);
    }
  }

  @Test
  void segmentsFollowTheLiveRowsAndNotTheFiles() {
    int rowsPerFile = ROWS / FIRST_FILES;
    for (int first = 0; first < ROWS; first += rowsPerFile) {
      write(IntStream.range(first, first + rowsPerFile).toArray());
    }
    sync();
    builtRows = 0;
    int[] counts = new int[MERGES];
    for (int merge = 0; merge < MERGES; merge++) {
      write(random.ints(0, ROWS).distinct().limit(ROWS_PER_MERGE).toArray());
      sync();
      counts[merge] = segments.size();
      assertThat(baseRows.values()).allMatch(rows -> rows <= rowsPerFile);
      assertThat(baseRows.values().stream().mapToInt(Integer::intValue).sum())
          .isLessThanOrEqualTo(ROWS * 5 / 4);
    }

    // Segments sized by their files' bytes reach 28 here, and 60 after 4,000 MERGEs.
    double settled = mean(counts, MERGES * 2 / 5, MERGES * 3 / 5);
    assertThat(mean(counts, MERGES * 4 / 5, MERGES)).isLessThan(1.1 * settled);
    assertThat(builtRows).isLessThan(8L * MERGES * ROWS_PER_MERGE);
  }

  private static double mean(int[] counts, int from, int to) {
    return Arrays.stream(counts, from, to).average().orElseThrow();
  }

  /** Moves these rows to a new file. As with Spark, a file that loses its last row is removed. */
  private void write(int[] rows) {
    DataFile added = new DataFile("%06d".formatted(commits++), rows.length);
    filesByHash.put(added.hash, added);
    for (int row : rows) {
      DataFile old = fileOfRow[row];
      if (old != null && --old.live == 0) {
        filesByHash.remove(old.hash);
      }
      fileOfRow[row] = added;
    }
  }

  /** Plans a swap, and records in each new segment what a minion and the controller would. */
  private void sync() {
    MaskPlanningInputs policy =
        new MaskPlanningInputs(
            true,
            Set.copyOf(segments.keySet()),
            LiveRowShares.recordedBy(segments.values()),
            new CompactionRule(Duration.ofDays(1), 0));
    Plan plan =
        new SegmentPlanner(
                "%014d".formatted(commits),
                TestPlanner.VERSION,
                TARGET,
                TestPlanner.ordinaryFiles(1),
                FileWeights.NONE,
                policy)
            .plan(
                filesByHash.values().stream().map(DataFile::slice).toList(),
                new LinkedHashMap<>(segments));
    for (SegmentSpec spec : plan.builds()) {
      Provenance.Data planned = TestPlanner.provenance(spec);
      Map<String, Integer> sixteenths = new HashMap<>();
      for (DataFile file : filesOf(planned)) {
        sixteenths.put(file.hash, LiveRowShares.sixteenthsOf(file.live, file.rows - file.live));
      }
      segments.put(spec.segment(), planned.withLiveRows(new LiveRowShares(sixteenths)));
      baseRows.put(spec.segment(), liveRows(planned));
      builtRows += liveRows(planned);
    }
    for (MaskedSegmentSpec spec : plan.masks()) {
      Provenance.Data planned =
          (Provenance.Data) Provenance.fromMetadata(spec.provenance()).orElseThrow();
      int stored = baseRows.getOrDefault(spec.replaces(), 0);
      segments.put(spec.segment(), planned.masking(stored - liveRows(planned), stored, 0));
      baseRows.put(spec.segment(), stored);
    }
    String swap = plan.swap();
    segments
        .keySet()
        .removeIf(name -> !plan.keep().contains(name) && !SegmentNames.namedBy(swap, name));
    baseRows.keySet().retainAll(segments.keySet());
  }

  private List<DataFile> filesOf(Provenance.Data segment) {
    return segment.files().stream().map(filesByHash::get).toList();
  }

  private int liveRows(Provenance.Data segment) {
    return filesOf(segment).stream().mapToInt(file -> file.live).sum();
  }
}
