package io.lakesync.lake.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.parquet.fetching.PrefetchPlanner;
import io.lakesync.lake.storage.TableStorage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.variant.Variant;
import org.apache.parquet.variant.VariantValueWriter;

/** A file that parquet-java's own writer fills, and our reader reads. */
final class ParquetTestFile {
  private static final Configuration CONFIGURATION = new Configuration();

  final Path path;
  private final MessageType schema;
  private final List<Group> rows = new ArrayList<>();

  ParquetTestFile(Path folder, String fields) {
    this.path = folder.resolve("data.parquet");
    this.schema = MessageTypeParser.parseMessageType("message m { " + fields + " }");
  }

  Group newRow() {
    Group row = new SimpleGroup(schema);
    rows.add(row);
    return row;
  }

  /** Adds a row for each value of the first column. */
  ParquetTestFile with(Object... values) {
    for (Object value : values) {
      ColumnSample.add(newRow(), schema.getFieldName(0), value);
    }
    return this;
  }

  ParquetTestFile write() throws IOException {
    return write(writer -> writer);
  }

  ParquetTestFile write(UnaryOperator<ExampleParquetWriter.Builder> settings) throws IOException {
    ExampleParquetWriter.Builder builder =
        ExampleParquetWriter.builder(new LocalOutputFile(path))
            .withConf(CONFIGURATION)
            .withType(schema)
            .withWriteMode(ParquetFileWriter.Mode.OVERWRITE);
    try (ParquetWriter<Group> writer = settings.apply(builder).build()) {
      for (Group row : rows) {
        writer.write(row);
      }
    }
    return this;
  }

  /** Writes the only column with parquet-java's variant writer, which shreds it by the schema. */
  ParquetTestFile writeVariants(Collection<Variant> variants) throws IOException {
    GroupType group = schema.getType(0).asGroupType();
    WriteSupport<Variant> support =
        new WriteSupport<>() {
          private RecordConsumer out;

          @Override
          @SuppressWarnings("deprecation") // The method is abstract.
          public WriteContext init(Configuration configuration) {
            return new WriteContext(schema, Map.of());
          }

          @Override
          public void prepareForWrite(RecordConsumer consumer) {
            out = consumer;
          }

          @Override
          public void write(Variant variant) {
            out.startMessage();
            out.startField(group.getName(), 0);
            VariantValueWriter.write(out, group, variant);
            out.endField(group.getName(), 0);
            out.endMessage();
          }
        };
    try (ParquetWriter<Variant> writer =
        new VariantWriterBuilder(path, support)
            .withConf(CONFIGURATION)
            .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
            .build()) {
      for (Variant variant : variants) {
        writer.write(variant);
      }
    }
    return this;
  }

  private static final class VariantWriterBuilder
      extends ParquetWriter.Builder<Variant, VariantWriterBuilder> {
    private final WriteSupport<Variant> support;

    VariantWriterBuilder(Path path, WriteSupport<Variant> support) {
      super(new LocalOutputFile(path));
      this.support = support;
    }

    @Override
    protected VariantWriterBuilder self() {
      return this;
    }

    @Override
    @SuppressWarnings("deprecation") // The method is abstract.
    protected WriteSupport<Variant> getWriteSupport(Configuration configuration) {
      return support;
    }
  }

  interface Use<T> {
    T of(ParquetFile file) throws IOException;
  }

  <T> T open(Use<T> use) throws IOException {
    try (TableStorage storage =
            TableStorage.open(new Location("file:" + path.getParent(), Map.of()));
        ParquetFile file =
            ParquetFile.open(
                storage, new org.apache.hadoop.fs.Path(path.toUri()), Files.size(path))) {
      return use.of(file);
    }
  }

  void read(Part part, List<RequestedColumn> columns, LongPredicate deleted, Consumer<Batch> sink)
      throws IOException {
    read(part, columns, deleted, PrefetchPlanner.DEFAULT_WINDOW_BYTES, sink);
  }

  /** Returns the range that the part stands for. */
  RowRange read(
      Part part,
      List<RequestedColumn> columns,
      LongPredicate deleted,
      long windowBytes,
      Consumer<Batch> sink)
      throws IOException {
    SkippedRows skipped =
        range -> {
          BitSet bits = new BitSet();
          LongStream.range(range.start(), range.end())
              .filter(deleted)
              .forEach(row -> range.addTo(bits, row));
          return bits;
        };
    return open(
        file -> {
          file.read(part, columns, skipped, windowBytes, sink);
          return file.rowsOf(part);
        });
  }

  ParquetTestFile editChunks(Consumer<ColumnChunk> edit) throws IOException {
    return editFooter(
        footer -> footer.getRow_groups().forEach(group -> group.getColumns().forEach(edit)));
  }

  /** Rewrites the footer, to make the file look like that of another writer. */
  ParquetTestFile editFooter(Consumer<FileMetaData> edit) throws IOException {
    byte[] bytes = Files.readAllBytes(path);
    int length = BytesUtils.readIntLittleEndian(bytes, bytes.length - 8);
    int start = bytes.length - 8 - length;
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
    edit.accept(footer);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, start);
    Util.writeFileMetaData(footer, out);
    BytesUtils.writeIntLittleEndian(out, out.size() - start);
    out.write(ParquetFileWriter.MAGIC);
    Files.write(path, out.toByteArray());
    return this;
  }

  /** Also checks that the copy has the file's name and schema, and goes when it is closed. */
  void replaceByCopyWithSmallRowGroups() throws IOException {
    Path scratch = Files.createDirectory(path.resolveSibling("scratch"));
    Location location =
        new Location("file:" + path.getParent(), Map.of("lakesync.scratch", scratch.toString()));
    try (TableStorage storage = TableStorage.open(location);
        ParquetFileWithBoundedRowGroups copy =
            ParquetFileWithBoundedRowGroups.of(
                storage, new org.apache.hadoop.fs.Path(path.toUri()), Files.size(path), 100)) {
      assertThat(copy.isCopy()).isTrue();
      assertThat(copy.path().getName()).isEqualTo("data.parquet");
      Files.copy(Path.of(copy.path().toUri()), path, StandardCopyOption.REPLACE_EXISTING);
    }
    assertThat(scratch).isEmptyDirectory();
    assertThat(open(ParquetFile::schema)).isEqualTo(schema);
  }

  ParquetTestFile withoutOffsetIndexes() throws IOException {
    return editChunks(ColumnChunk::unsetOffset_index_offset);
  }

  List<Batch> batches(RequestedColumn... columns) throws IOException {
    List<Batch> batches = new ArrayList<>();
    read(Part.WHOLE, List.of(columns), row -> false, batches::add);
    return batches;
  }

  List<Object> values(RequestedColumn column) throws IOException {
    return batches(column).stream()
        .flatMap(batch -> values(batch, 0, column.field().type()))
        .toList();
  }

  static Stream<Object> values(Batch batch, int column, Type type) {
    return IntStream.range(0, batch.rows())
        .mapToObj(row -> batch.columns().get(column).get(row, type));
  }

  static RequestedColumn named(String name, Type type) {
    return new RequestedColumn.ByName(Field.of(name, type));
  }

  static RequestedColumn named(String name, Type.Kind kind) {
    return named(name, Type.of(kind));
  }
}
