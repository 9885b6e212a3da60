package io.lakesync.lake.parquet;

import static org.apache.parquet.hadoop.metadata.CompressionCodecName.GZIP;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.LZ4;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.LZ4_RAW;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.SNAPPY;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.UNCOMPRESSED;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.ZSTD;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetRoundTripTest {
  private static final List<CompressionCodecName> CODECS =
      List.of(UNCOMPRESSED, SNAPPY, GZIP, ZSTD, LZ4, LZ4_RAW);

  @TempDir Path folder;
  private boolean throughCopy;

  static IntStream seeds() {
    return IntStream.range(0, 48);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyPrimitiveReadsBackInEveryEncoding(int seed) throws IOException {
    check(seed, ColumnSample.PRIMITIVES, 600);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void nestedValuesReadBackInEveryLayout(int seed) throws IOException {
    Random random = new Random(seed * 7919L);
    check(seed, Stream.generate(() -> NestedColumnSamples.any(random, 3)).limit(5).toList(), 300);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10, 16})
  void rowGroupsOfManyBatchesReadBack(int seed) throws IOException {
    Random random = new Random(seed);
    check(
        seed, Stream.generate(() -> NestedColumnSamples.any(random, 1)).limit(4).toList(), 30_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 7, 15, 20})
  void theCopyForALibraryHasTheSameRows(int seed) throws IOException {
    throughCopy = true;
    Random random = new Random(seed);
    Stream<ColumnSample> nested =
        Stream.generate(() -> NestedColumnSamples.any(random, 3)).limit(3);
    check(seed, Stream.concat(ColumnSample.PRIMITIVES.stream(), nested).toList(), 60);
  }

  private void check(int seed, List<ColumnSample> samples, int rows) throws IOException {
    Random random = new Random(seed * 104_729L);
    double[] nulls =
        samples.stream()
            .mapToDouble(s -> List.of(0d, .1, .95, 1d, 0d, .3).get(random.nextInt(6)))
            .toArray();
    ParquetTestFile file =
        new ParquetTestFile(
            folder,
            IntStream.range(0, samples.size())
                .mapToObj(
                    i ->
                        NestedColumnSamples.declare(
                            samples.get(i), nulls[i] == 0 ? "required" : "optional", "c" + i))
                .collect(Collectors.joining()));
    List<List<Object>> expected = fill(file, samples, nulls, rows, random);
    file.write(writer -> settings(writer, seed, rows, random));
    if (throughCopy) {
      file.replaceByCopyWithSmallRowGroups();
    }

    if (random.nextInt(3) == 0) {
      file.withoutOffsetIndexes();
    }

    BitSet deleted = randomDeletes(rows, random);
    List<RequestedColumn> wanted =
        IntStream.range(0, samples.size())
            .mapToObj(i -> ParquetTestFile.named("c" + i, samples.get(i).type()))
            .toList();
    List<Batch> batches = new ArrayList<>();
    int parts = random.nextInt(1, 6);
    Part.Cut cut = random.nextInt(4) == 0 ? Part.Cut.ROW_GROUPS : Part.Cut.ROWS;
    long windowBytes = random.nextBoolean() ? 1 << 20 : rows * 4L;
    for (int index = 0; index < parts; index++) {
      RowRange range =
          file.read(
              new Part(index, parts, cut),
              wanted,
              row -> deleted.get((int) row),
              windowBytes,
              batches::add);
      if (cut == Part.Cut.ROWS) {
        int end = rows * (index + 1) / parts;
        assertThat(range).isEqualTo(new RowRange(rows * index / parts, end));
        assertThat(batches.stream().mapToInt(Batch::rows).sum())
            .isEqualTo(end - deleted.get(0, end).cardinality());
      }
    }

    assertThat(batches).allMatch(batch -> batch.rows() > 0 && batch.rows() <= 8192);
    for (int i = 0; i < samples.size(); i++) {
      int column = i;
      ColumnSample sample = samples.get(i);
      assertThat(
              batches.stream()
                  .flatMap(b -> ParquetTestFile.values(b, column, sample.type()))
                  .map(ParquetRoundTripTest::comparable)
                  .toList())
          .as("%s as %s", sample.declaration(), sample.type())
          .isEqualTo(
              IntStream.range(0, rows)
                  .filter(row -> !deleted.get(row))
                  .mapToObj(row -> comparable(expected.get(row).get(column)))
                  .toList());
    }
  }

  private static BitSet randomDeletes(int rows, Random random) {
    double deletedShare = List.of(0d, .05, .9).get(random.nextInt(3));
    BitSet deleted = new BitSet();
    IntStream.range(0, rows).forEach(row -> deleted.set(row, random.nextDouble() < deletedShare));
    for (int run = random.nextInt(3); run > 0; run--) {
      int start = random.nextInt(rows);
      deleted.set(start, start + random.nextInt(rows / 3));
    }
    return deleted;
  }

  private static List<List<Object>> fill(
      ParquetTestFile file, List<ColumnSample> samples, double[] nulls, int rows, Random random) {
    // Start with few distinct values. Many new ones later make the writer abandon its dictionary.
    int floodFrom = random.nextInt(2 * rows);
    List<List<Object>> expected = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      Group group = file.newRow();
      List<Object> values = new ArrayList<>();
      for (int i = 0; i < samples.size(); i++) {
        Random source = row < floodFrom ? new Random(random.nextInt(7) * 1_000_003L) : random;
        values.add(
            random.nextDouble() < nulls[i]
                ? null
                : samples.get(i).source().write(source, group, "c" + i));
      }
      expected.add(values);
    }
    return expected;
  }

  /** Any 48 seeds in a row give every mix of codec, page version, dictionary and byte splitting. */
  private static ExampleParquetWriter.Builder settings(
      ExampleParquetWriter.Builder writer, int seed, int rows, Random random) {
    for (int i = 0; i < ColumnSample.PRIMITIVES.size(); i++) {
      writer.withByteStreamSplitEncoding("c" + i, seed / 24 % 2 == 1);
    }
    return writer
        .withCompressionCodec(CODECS.get(seed % 6))
        .withWriterVersion(
            seed / 6 % 2 == 0 ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
        .withDictionaryEncoding(seed / 12 % 2 == 0)
        .withDictionaryPageSize(random.nextBoolean() ? 200 : 1 << 20)
        .withMinRowCountForPageSizeCheck(1)
        .withPageRowCountLimit(random.nextInt(rows / 20, rows / 2))
        .withRowGroupRowCountLimit(random.nextInt(rows / 3, rows + rows / 4));
  }

  private static Object comparable(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(ParquetRoundTripTest::comparable).toList();
    }
    if (value instanceof Map.Entry<?, ?> entry) {
      return Arrays.asList("entry", comparable(entry.getKey()), comparable(entry.getValue()));
    }
    return value instanceof byte[] bytes ? "0x" + HexFormat.of().formatHex(bytes) : value;
  }
}
