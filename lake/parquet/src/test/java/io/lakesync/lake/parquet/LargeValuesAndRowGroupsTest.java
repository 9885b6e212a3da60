package io.lakesync.lake.parquet;

import static io.lakesync.lake.parquet.ParquetTestFile.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.BatchLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a read fetches and holds, and what it expects of a file's size. */
class LargeValuesAndRowGroupsTest {
  private static final int LONG_STRING = 100_000;
  private static final List<RequestedColumn> TEXT = List.of(named("a", Type.Kind.STRING));

  @TempDir Path folder;

  enum StringEncoding {
    PLAIN,
    DICTIONARY,
    DELTA
  }

  @ParameterizedTest
  @EnumSource
  void longStringsComeInBatchesThatAreSmallWhenExpanded(StringEncoding encoding)
      throws IOException {
    List<Integer> rows = new ArrayList<>();

    strings(encoding, 400, LONG_STRING, false)
        .read(Part.WHOLE, TEXT, row -> false, batch -> rows.add(batch.rows()));

    assertThat(rows.stream().mapToInt(count -> count).sum()).isEqualTo(400);
    assertThat(rows).allMatch(count -> (count - 1L) * LONG_STRING <= BatchLimits.BATCH_BYTES);
    assertThat(rows).hasSize(3);
  }

  @ParameterizedTest
  @EnumSource
  void theDecodedSizeIsKnownWithOrWithoutSizeStatistics(StringEncoding encoding)
      throws IOException {
    for (int length : List.of(20, 5000)) {
      for (boolean recorded : List.of(false, true)) {
        SliceSize size =
            strings(encoding, 500, length, recorded)
                .open(file -> file.size(List.of(TEXT.get(0), named("n", Type.Kind.INT))));

        assertThat(size.rows()).isEqualTo(500);
        assertThat(size.largestColumnBytes()).isCloseTo(500L * (length + 4), withinPercentage(5));
        assertThat(size.decodedBytes()).isEqualTo(size.largestColumnBytes() + 500 * 8);
      }
    }
  }

  /** The first and the last quarter of the column are overwritten, headers and all. */
  @Test
  void withAnOffsetIndexAPartNeedsNoByteOfOtherPages() throws IOException {
    ParquetTestFile file = numbers();
    byte[] bytes = Files.readAllBytes(file.path);
    Arrays.fill(bytes, 4, 20_000, (byte) -1);
    Arrays.fill(bytes, 60_000, 80_000, (byte) -1);
    Files.write(file.path, bytes);

    assertThat(middleThird(file)).isEqualTo(IntStream.range(6666, 13_333).boxed().toList());
  }

  /** A byte of the first page is changed, which its checksum would show. */
  @Test
  void withoutAnOffsetIndexAPartPassesOverTheBodiesOfEarlierPages() throws IOException {
    ParquetTestFile file = numbers().withoutOffsetIndexes();
    byte[] bytes = Files.readAllBytes(file.path);
    bytes[500]++;
    Files.write(file.path, bytes);

    assertThat(middleThird(file)).isEqualTo(IntStream.range(6666, 13_333).boxed().toList());
  }

  private ParquetTestFile numbers() throws IOException {
    return new ParquetTestFile(folder, "required int32 n;")
        .with(IntStream.range(0, 20_000).boxed().toArray())
        .write(writer -> writer.withDictionaryEncoding(false).withPageRowCountLimit(1000));
  }

  private static List<Object> middleThird(ParquetTestFile file) throws IOException {
    List<Object> values = new ArrayList<>();
    file.read(
        Part.ofRows(1, 3),
        List.of(named("n", Type.Kind.INT)),
        row -> false,
        batch -> ParquetTestFile.values(batch, 0, Type.of(Type.Kind.INT)).forEach(values::add));
    return values;
  }

  private ParquetTestFile strings(
      StringEncoding encoding, int rows, int length, boolean sizeStatistics) throws IOException {
    ParquetTestFile file =
        new ParquetTestFile(folder, "required binary a (STRING); required int32 n;");
    List<Binary> values =
        IntStream.range(0, 3).mapToObj(i -> Binary.fromString("x".repeat(length - 1) + i)).toList();
    for (int row = 0; row < rows; row++) {
      file.newRow().append("a", values.get(row % values.size())).append("n", row);
    }
    return file.write(
        writer ->
            writer
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withSizeStatisticsEnabled(sizeStatistics)
                .withDictionaryEncoding(encoding == StringEncoding.DICTIONARY)
                .withWriterVersion(
                    encoding == StringEncoding.DELTA
                        ? WriterVersion.PARQUET_2_0
                        : WriterVersion.PARQUET_1_0));
  }
}
