package io.lakesync.executor.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.Hashes;
import io.lakesync.core.mask.RowMap;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.RecordedLayout;
import io.lakesync.executor.rows.NumberedBatch;
import io.lakesync.executor.segment.PartitioningSliceReader.SliceSummary;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

class RowMapAndSortOrderRecorderTest {
  private static final Slice WRITTEN = new Slice("a", "", 800, true, "");
  private static final Slice THINNED =
      new Slice(
          "b less some rows",
          "",
          800,
          true,
          "",
          new DataFileWithDeletesOrLogs(
              DataFileWithDeletesOrLogs.Kind.POSITION_DELETES, "b", 800, true),
          Slice.Rows.ALL);
  private static final List<Slice> SLICES = List.of(WRITTEN, THINNED);
  private static final Map<String, String> PLANNED =
      new Provenance.Data("recipe", List.of(), Part.WHOLE, RecordedLayout.NONE)
          .showing(SLICES, List.of())
          .toMetadata();

  private final RowMapAndSortOrderRecorder recorder = new RowMapAndSortOrderRecorder(true);

  @TempDir Path folder;

  @Test
  void theProvenanceSaysHowMuchOfEachFileIsLeftInAllPartitions() throws IOException {
    add(0, 1, 5);
    add(0, 6, 7);

    Provenance.Data built = (Provenance.Data) Provenance.fromMetadata(save()).orElseThrow();

    assertThat(SLICES).map(built.liveRows()::liveBytes).containsExactly(800L, 200L);
    assertThat(RowMap.fromBytes(Files.readAllBytes(rowMap())).files())
        .map(file -> file.kept().stream().boxed().toList())
        .containsExactly(List.of(1, 5, 6, 7), List.of());
  }

  @Test
  void aSourceRowThatGaveSeveralRowsLeavesNoRowMap() throws IOException {
    add(0, 0, 0, 2);

    assertThat(save()).isEqualTo(PLANNED);
    assertThat(rowMap()).doesNotExist();
  }

  private void add(int slice, long... rowNumbers) {
    recorder.add(new NumberedBatch(slice, new Batch(rowNumbers.length, List.of()), rowNumbers));
  }

  private Map<String, String> save() throws IOException {
    recorder.finish(
        List.of(
            new SliceSummary(Hashes.ofFile(WRITTEN), new RoaringBitmap(), 8),
            new SliceSummary(Hashes.ofFile(THINNED), RoaringBitmap.bitmapOf(0, 1, 2, 3, 4, 5), 2)));
    return recorder.save(PLANNED, folder);
  }

  private Path rowMap() {
    return RowMapAndSortOrderRecorder.fileBeside(folder.resolve("segment"));
  }
}
