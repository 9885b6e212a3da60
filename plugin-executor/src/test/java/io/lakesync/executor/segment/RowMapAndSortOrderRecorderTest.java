package io.lakesync.executor.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Vector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

  @Test
  void theProvenanceSaysHowMuchOfEachFileIsLeft(@TempDir Path folder) throws IOException {
    List<Slice> slices = List.of(WRITTEN, THINNED);
    Map<String, String> planned =
        new Provenance.Data("recipe", List.of(), Part.WHOLE, "")
            .showing(slices, List.of())
            .toMetadata();
    RowMapAndSortOrderRecorder recorder = new RowMapAndSortOrderRecorder(true);
    read(recorder, WRITTEN, 8, 0);
    read(recorder, THINNED, 2, 6);

    Map<String, String> saved =
        recorder.save(new SegmentSpec("segment", slices, Part.WHOLE, planned), folder);

    Provenance.Data built = (Provenance.Data) Provenance.fromMetadata(saved).orElseThrow();
    assertThat(slices).map(built.liveRows()::liveBytes).containsExactly(800L, 200L);
    assertThat(RowMapAndSortOrderRecorder.fileBeside(folder.resolve("segment"))).exists();
  }

  private static void read(
      RowMapAndSortOrderRecorder recorder, Slice slice, int liveRows, int deletedRows) {
    BitSet deleted = new BitSet();
    deleted.set(0, deletedRows);
    Vector numbers = new Vector.Longs(LongStream.range(0, liveRows).toArray(), new BitSet());
    recorder
        .nextSlice(slice, () -> deleted, batch -> new BitSet())
        .accept(new Batch(liveRows, List.of(numbers)));
  }
}
