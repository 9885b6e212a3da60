package io.lakesync.executor.columnar;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.segment.ScratchMemory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.pinot.segment.local.segment.creator.impl.inv.json.OffHeapJsonIndexCreator;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PiecewiseJsonIndexWriterTest {
  private static final List<String> WORDS = List.of("a", "", "é", "\uFFFF", "😀", "shared");

  @TempDir Path folder;

  @Test
  void thePiecesMergeToTheBytesThatPinotWritesAtOnce() throws Exception {
    Random random = new Random(1);
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < 1000; row++) {
      rows.add(
          "{\"id\":%s,\"same\":true,\"k%s\":\"%s\",\"items\":[{\"n\":%s},{\"n\":%s}]}"
              .formatted(
                  row,
                  row / 300,
                  WORDS.get(random.nextInt(WORDS.size())),
                  random.nextInt(50),
                  random.nextInt(5000)));
    }
    // Whole pieces of these have nothing to index.
    rows.addAll(500, Collections.nCopies(2000, "null"));

    try (OffHeapJsonIndexCreator atOnce = new OffHeapJsonIndexCreator(folder.toFile(), "c")) {
      for (String json : rows) {
        atOnce.add(json);
      }
      atOnce.seal();
    }

    assertThat(Files.mismatch(inPieces(rows), folder.resolve("c.json.idx"))).isEqualTo(-1);
  }

  private Path inPieces(List<String> rows) throws Exception {
    FieldSpec field = new DimensionFieldSpec("c", FieldSpec.DataType.JSON, true);
    Schema schema = new Schema();
    schema.addField(field);
    SegmentGeneratorConfig config =
        new SegmentGeneratorConfig(
            new TableConfigBuilder(TableType.OFFLINE).setTableName("t").build(), schema);
    try (ScratchMemory scratch = new ScratchMemory(folder.resolve("scratch"), /* heapLimit= */ 1)) {
      PiecewiseJsonIndexWriter writer =
          new PiecewiseJsonIndexWriter(
              field, config, Files.createDirectory(folder.resolve("pieces")), scratch);
      for (String json : rows) {
        writer.add(json);
      }
      return writer.finish();
    }
  }
}
