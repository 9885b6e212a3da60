package io.lakesync.lake.parquet;

import static io.lakesync.lake.parquet.ParquetTestFile.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetFileTest {
  private static final Type INT = Type.of(Kind.INT);

  @TempDir Path folder;

  @Test
  void anExactNameWinsOverAnotherLetterCase() throws IOException {
    ParquetTestFile file =
        new ParquetTestFile(folder, "required int32 id; required int32 ID; required int32 TITLE;");
    file.newRow().append("id", 1).append("ID", 2).append("TITLE", 3);
    file.write();

    assertThat(file.values(named("ID", INT))).containsExactly(2);
    assertThat(file.values(named("title", INT))).containsExactly(3);
    assertThatThrownBy(() -> file.values(named("Id", INT))).hasMessageContaining("several");
  }

  @Test
  void fieldIdsFindColumnsWhateverTheirNames() throws IOException {
    ParquetTestFile file =
        new ParquetTestFile(
            folder, "required group s = 1 { required int32 a = 3; required int32 b = 2; }");
    file.newRow().addGroup("s").append("a", 30).append("b", 20);
    Field struct = Field.of("t", Type.struct(List.of(Field.of("a", INT), Field.of("b", INT))));
    Map<String, Integer> ids = Map.of("t", 1, "a", 2, "b", 9);

    assertThat(
            file.write().values(new RequestedColumn.ById(struct, field -> ids.get(field.name()))))
        .containsExactly(Arrays.asList(20, null));
  }

  @Test
  void aFileWithoutIdsIsNotReadByIdAsAllNull() throws IOException {
    ParquetTestFile file = new ParquetTestFile(folder, "required int32 a;").with(1).write();

    assertThatThrownBy(() -> file.values(new RequestedColumn.ById(Field.of("a", INT), field -> 1)))
        .hasMessageContaining("no field ids");
  }

  @Test
  void rowsAreCountedWithoutAnyStoredColumn() throws IOException {
    ParquetTestFile file = new ParquetTestFile(folder, "required int32 a;").with(1, 2, 3).write();

    assertThat(file.batches()).containsExactly(new Batch(3, List.of()));
    assertThat(file.values(named("absent", INT))).containsExactly(null, null, null);
  }

  @Test
  void aConstantOfAnyTypeHidesTheStoredColumn() throws IOException {
    ParquetTestFile file = new ParquetTestFile(folder, "required int32 a;").with(1, 2).write();
    for (ColumnSample sample : ColumnSample.PRIMITIVES) {
      Group scratch =
          new ParquetTestFile(folder, NestedColumnSamples.declare(sample, "required", "a"))
              .newRow();
      Object value = sample.source().write(new Random(1), scratch, "a");

      assertThat(file.values(new RequestedColumn.Constant(Field.of("a", sample.type()), value)))
          .containsExactly(value, value);
    }
  }

  @Test
  void aColumnCanBeWantedTwice() throws IOException {
    ParquetTestFile file = new ParquetTestFile(folder, "required int32 a;").with(1, 2).write();

    Batch batch = file.batches(named("a", INT), named("a", INT)).get(0);

    assertThat(ParquetTestFile.values(batch, 0, INT)).containsExactly(1, 2);
    assertThat(ParquetTestFile.values(batch, 1, INT)).containsExactly(1, 2);
  }

  @Test
  void aStructWithNoneOfItsWantedFieldsIsNullOnlyWhereItWasStoredSo() throws IOException {
    ParquetTestFile file =
        new ParquetTestFile(
            folder,
            """
            optional group s { repeated int32 dropped; }
            repeated group l { repeated binary dropped; }\
            """);
    Group first = file.newRow();
    first.addGroup("s").append("dropped", 1).append("dropped", 2);
    first.addGroup("l").append("dropped", "a").append("dropped", "b");
    first.addGroup("l");
    file.newRow();
    file.newRow().addGroup("s");
    file.write();
    Type struct = Type.struct(List.of(Field.of("added", INT)));
    List<Object> ofNulls = Arrays.asList((Object) null);

    assertThat(file.values(named("s", struct))).containsExactly(ofNulls, null, ofNulls);
    assertThat(file.values(named("l", Type.list(struct))))
        .containsExactly(List.of(ofNulls, ofNulls), List.of(), List.of());
  }

  @Test
  void arrowsNullTypeIsReadAsAnyType() throws IOException {
    ParquetTestFile file =
        new ParquetTestFile(
            folder,
            """
            optional int32 a (UNKNOWN);
            optional group l (LIST) { repeated group list { optional int32 item (UNKNOWN); } }\
            """);
    file.newRow().addGroup("l").addGroup("list");
    file.newRow();
    file.write();

    for (ColumnSample sample : ColumnSample.PRIMITIVES) {
      assertThat(file.values(named("a", sample.type()))).containsExactly(null, null);
      assertThat(file.values(named("l", Type.list(sample.type()))))
          .containsExactly(Arrays.asList((Object) null), null);
    }
  }

  /** The expected values are what Spark 4.1 reads. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int64 a (TIMESTAMP(NANOS,true)) | 1700000000123456789 | LONG | 1700000000123456789
          int64 a (TIME(MICROS,true))     | 7    | LONG   | 7
          int64 a (DECIMAL(18,2))         | 1234 | LONG   | 1234
          int64 a (UINT_64)               | -1   | LONG   | -1
          int32 a (UINT_32)               | -1   | INT    | -1
          int32 a (UINT_8)                | 200  | BYTE   | -56
          int32 a (DECIMAL(9,2))          | 1234 | INT    | 1234
          int32 a (DATE)                  | 5    | INT    | 5
          int32 a (DATE)                  | 5    | LONG   | 5
          int32 a (DATE)                  | 5    | DOUBLE | 5.0
          int32 a (INT_16)                | 5    | DATE   | 1970-01-06
          binary a (DECIMAL(9,2))         | A    | STRING | A
          """)
  void onlySparkReadsAValueAgainstItsAnnotation(
      String stored, String text, Kind kind, String expected) throws IOException {
    ParquetTestFile file = new ParquetTestFile(folder, "required " + stored + ";");
    switch (stored.substring(0, stored.indexOf(' '))) {
      case "int32" -> file.with(Integer.parseInt(text));
      case "int64" -> file.with(Long.parseLong(text));
      default -> file.with(text);
    }
    file.write();

    assertThat(file.values(named("a", kind))).map(String::valueOf).containsExactly(expected);
    assertThatThrownBy(
            () -> file.values(new RequestedColumn.Verbatim(Field.of("a", Type.of(kind)))))
        .hasMessageContaining("column \"a\"");
  }

  @Test
  void aThriftTupleIsTheListsElement() throws IOException {
    ParquetTestFile file =
        new ParquetTestFile(
            folder, "required group l (LIST) { repeated group l_tuple { required int32 a; } }");
    file.newRow().addGroup("l").addGroup("l_tuple").append("a", 1);

    assertThat(file.write().values(named("l", Type.list(Type.struct(List.of(Field.of("a", INT)))))))
        .containsExactly(List.of(List.of(1)));
  }

  @Test
  void batchesOfADictionaryChunkShareItsDictionary() throws IOException {
    Object[] values = IntStream.range(0, 9000).mapToObj(i -> "v" + i % 3).toArray();
    ParquetTestFile file =
        new ParquetTestFile(folder, "required binary a (STRING);").with(values).write();

    List<Batch> batches = file.batches(named("a", Kind.STRING));

    assertThat(batches).hasSize(2);
    assertThat(((Vector.Coded) batches.get(0).columns().get(0)).dictionary())
        .isInstanceOf(Vector.Bytes.class)
        .isSameAs(((Vector.Coded) batches.get(1).columns().get(0)).dictionary());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int64 a                         | INT
          int64 a                         | DOUBLE
          double a                        | LONG
          int64 a (DECIMAL(18,2))         | DECIMAL
          int32 a (DECIMAL(9,5))          | DECIMAL
          int64 a (TIMESTAMP(NANOS,true)) | TIMESTAMP
          int64 a                         | TIMESTAMP
          double a                        | FLOAT
          int32 a                         | STRING
          int32 a                         | STRUCT
          """)
  void aStoredTypeThatIsNotNarrowerIsRefused(String stored, Kind kind) throws IOException {
    ParquetTestFile file = new ParquetTestFile(folder, "optional " + stored + ";");
    file.newRow();
    file.write();
    Type type = kind == Kind.DECIMAL ? Type.decimal(18, 4) : Type.of(kind);

    assertThatThrownBy(() -> file.values(named("a", type)))
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll("data.parquet", "column \"a\"", "cannot be read as " + type);
  }

  @Test
  void aValueOutOfRangeIsRefusedOnlyWhileItsRowLives() throws IOException {
    Object[] values = IntStream.range(0, 100).mapToObj(row -> row == 0 ? 300 : 1).toArray();
    ParquetTestFile file = new ParquetTestFile(folder, "required int32 a;").with(values).write();
    List<Batch> batches = new ArrayList<>();

    file.read(Part.WHOLE, List.of(named("a", Kind.BYTE)), row -> row == 0, batches::add);

    assertThat(ParquetTestFile.values(batches.get(0), 0, Type.of(Kind.BYTE)))
        .hasSize(99)
        .containsOnly(1);
    assertThatThrownBy(() -> file.values(named("a", Kind.BYTE)))
        .hasMessageContaining("outside the range of byte");
  }

  @Test
  void largeValuesComeInShortBatchesThatKeepTheirRowsTogether() throws IOException {
    ParquetTestFile file =
        new ParquetTestFile(folder, "required binary a; repeated binary b; required int32 n;");
    for (int row = 0; row < 20; row++) {
      Group group = file.newRow().append("n", row);
      ColumnSample.add(group, "a", new byte[(row % 3 << 20) + row]);
      ColumnSample.add(group, "b", new byte[(row % 4 << 20) + row]);
    }
    file.write(
        writer ->
            writer.withDictionaryEncoding(false).withCompressionCodec(CompressionCodecName.LZ4));
    Type binary = Type.of(Kind.BINARY);

    List<Batch> batches =
        file.batches(named("a", binary), named("b", Type.list(binary)), named("n", INT));

    assertThat(batches.stream().mapToInt(Batch::rows).sum()).isEqualTo(20);
    for (Batch batch : batches) {
      assertThat(batch.rows()).isLessThan(8);
      for (int row = 0; row < batch.rows(); row++) {
        int n = (Integer) batch.columns().get(2).get(row, INT);
        List<?> list = (List<?>) batch.columns().get(1).get(row, Type.list(binary));
        assertThat((byte[]) batch.columns().get(0).get(row, binary)).hasSize((n % 3 << 20) + n);
        assertThat((byte[]) list.get(0)).hasSize((n % 4 << 20) + n);
      }
    }
  }

  @Test
  void aValueOverTheLimitIsRefused() throws IOException {
    ParquetTestFile file =
        new ParquetTestFile(folder, "required binary a;").with(new byte[(64 << 20) + 1]);
    file.write(
        w ->
            w.withDictionaryEncoding(false)
                .withStatisticsEnabled(false)
                .withCompressionCodec(CompressionCodecName.SNAPPY));

    assertThatThrownBy(() -> file.values(named("a", Kind.BINARY)))
        .hasMessageContainingAll("column \"a\"", "64 MiB");
  }

  @Test
  void aChangedByteFailsItsPagesChecksum() throws IOException {
    ParquetTestFile file =
        new ParquetTestFile(folder, "required int32 a;")
            .with(IntStream.range(0, 999).boxed().toArray())
            .write();
    byte[] bytes = Files.readAllBytes(file.path);
    bytes[500]++;
    Files.write(file.path, bytes);

    assertThatThrownBy(() -> file.values(named("a", INT)))
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll("data.parquet", "damaged", "checksum");
  }

  @Test
  void aCutFileIsDamaged() throws IOException {
    ParquetTestFile file = new ParquetTestFile(folder, "required int32 a;").with(1).write();
    Files.write(file.path, Arrays.copyOf(Files.readAllBytes(file.path), 40));

    assertThatThrownBy(file::batches)
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll("data.parquet", "damaged");
  }

  @Test
  void lzoIsRefusedByName() throws IOException {
    ParquetTestFile file = new ParquetTestFile(folder, "required int32 a;").with(1).write();
    file.editChunks(chunk -> chunk.getMeta_data().setCodec(CompressionCodec.LZO));

    assertThatThrownBy(() -> file.values(named("a", INT)))
        .hasMessageContaining("compressed with LZO");
  }

  @Test
  void aChunkMayBeLongerThanTheFooterSays() throws IOException {
    ParquetTestFile file = new ParquetTestFile(folder, "required int32 a;").with(1, 2, 3).write();
    file.editChunks(chunk -> chunk.getMeta_data().total_compressed_size -= 10);

    assertThat(file.values(named("a", INT))).containsExactly(1, 2, 3);
  }

  @Test
  void theSinksExceptionPassesThrough() throws IOException {
    ParquetTestFile file = new ParquetTestFile(folder, "required int32 a;").with(1).write();
    RuntimeException thrown = new UncheckedIOException(new IOException("The disk is full"));

    assertThatThrownBy(
            () ->
                file.read(
                    Part.WHOLE,
                    List.of(named("a", INT)),
                    row -> false,
                    batch -> {
                      throw thrown;
                    }))
        .isSameAs(thrown);
  }
}
