package io.lakesync.lake.parquet;

import static io.lakesync.lake.parquet.ParquetTestFile.named;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Type;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parts of a file have the right rows even if its offset index is misleading or broken. */
class UntrustworthyOffsetIndexTest {
  private static final Type INT = Type.of(Type.Kind.INT);
  private static final int PAGES = 6;
  private static final int PAGE_VALUES = 4;
  private static final int LIST_VALUES = 3;

  @TempDir Path folder;

  @Test
  void aListThatSpansIndexedPagesStaysWholeInEveryPart() throws IOException {
    ParquetTestFile file =
        listsThatSpanPages()
            .editFooter(footer -> footer.setCreated_by("parquet-rs version 38.0.0"));
    List<List<Integer>> lists =
        IntStream.range(0, PAGES * PAGE_VALUES / LIST_VALUES)
            .mapToObj(row -> List.of(3 * row, 3 * row + 1, 3 * row + 2))
            .toList();

    for (int parts = 1; parts <= lists.size(); parts++) {
      assertThat(inParts(file, Type.list(INT), parts)).isEqualTo(lists);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 5, 1_000_000})
  void anIndexThatIsNotWhereTheFooterSaysIsIgnored(long offset) throws IOException {
    List<Integer> numbers = IntStream.range(0, 1000).boxed().toList();
    ParquetTestFile file =
        new ParquetTestFile(folder, "required int32 n;")
            .with(numbers.toArray())
            .write(writer -> writer.withPageRowCountLimit(100))
            .editChunks(chunk -> chunk.setOffset_index_offset(offset));

    assertThat(inParts(file, INT, 3)).isEqualTo(numbers);
  }

  private static List<Object> inParts(ParquetTestFile file, Type type, int parts)
      throws IOException {
    List<Object> values = new ArrayList<>();
    for (int index = 0; index < parts; index++) {
      file.read(
          Part.ofRows(index, parts),
          List.of(named("n", type)),
          row -> false,
          batch -> ParquetTestFile.values(batch, 0, type).forEach(values::add));
    }
    return values;
  }

  /** As Arrow's Rust writer did, the index counts a row for the page in which the row starts. */
  private ParquetTestFile listsThatSpanPages() throws IOException {
    ParquetTestFile file = new ParquetTestFile(folder, "repeated int32 n;");
    MessageType schema = MessageTypeParser.parseMessageType("message m { repeated int32 n; }");
    ColumnDescriptor column = schema.getColumns().get(0);
    try (ParquetFileWriter writer =
        new ParquetFileWriter(
            new LocalOutputFile(file.path),
            schema,
            ParquetFileWriter.Mode.CREATE,
            1 << 20,
            0,
            null,
            ParquetProperties.builder().build())) {
      writer.start();
      writer.startBlock(PAGES * PAGE_VALUES / LIST_VALUES);
      writer.startColumn(column, PAGES * PAGE_VALUES, CompressionCodecName.UNCOMPRESSED);
      for (int page = 0; page < PAGES; page++) {
        writePage(writer, column, page * PAGE_VALUES);
      }
      writer.endColumn();
      writer.endBlock();
      writer.end(Map.of());
    }
    return file;
  }

  private static void writePage(ParquetFileWriter writer, ColumnDescriptor column, int first)
      throws IOException {
    int repetitions = 0;
    for (int i = 0; i < PAGE_VALUES; i++) {
      repetitions |= (first + i) % LIST_VALUES == 0 ? 0 : 1 << i;
    }
    ByteBuffer page = ByteBuffer.allocate(12 + 4 * PAGE_VALUES).order(ByteOrder.LITTLE_ENDIAN);
    // Each kind of level is two bytes long: the header of one bit-packed group, and the group.
    page.putInt(2).put((byte) 3).put((byte) repetitions);
    page.putInt(2).put((byte) 3).put((byte) -1);
    IntStream.range(first, first + PAGE_VALUES).forEach(page::putInt);
    writer.writeDataPage(
        PAGE_VALUES,
        page.capacity(),
        BytesInput.from(page.flip()),
        Statistics.createStats(column.getPrimitiveType()),
        PAGE_VALUES - Integer.bitCount(repetitions),
        Encoding.RLE,
        Encoding.RLE,
        Encoding.PLAIN);
  }
}
