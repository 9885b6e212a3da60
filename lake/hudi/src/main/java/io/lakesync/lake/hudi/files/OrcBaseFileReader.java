package io.lakesync.lake.hudi.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.RowBatcher;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.schema.AvroTypeConverter;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.parquet.RowRange;
import io.lakesync.lake.parquet.SkippedRows;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Reads one part of an ORC base file. Its timestamps are wall-clock times, which are taken as UTC.
 */
public record OrcBaseFileReader(Reader file, Part part, SkippedRows skipped)
    implements WriterSchemaRowReader {
  private static final int ROWS_AT_ONCE = 256;

  public static OrcBaseFileReader open(
      HudiTableFolder folder, String path, long length, Part part, SkippedRows skipped)
      throws IOException {
    return new OrcBaseFileReader(
        OrcFile.createReader(
            folder.path(path),
            OrcFile.readerOptions(folder.storage().configuration())
                .filesystem(folder.fileSystem())
                .maxLength(length)
                .useUTCTimestamp(true)
                .convertToProlepticGregorian(true)),
        part,
        skipped);
  }

  RowRange rows() {
    return RowRange.of(part, file.getNumberOfRows());
  }

  @Override
  public List<AvroColumn> columns() {
    return AvroTypeConverter.columns(avro(file.getSchema()), path -> -1);
  }

  @Override
  public void read(List<AvroColumn> columns, Consumer<Batch> sink) throws IOException {
    TypeDescription schema = file.getSchema();
    int[] positions =
        columns.stream().mapToInt(c -> schema.getFieldNames().indexOf(c.name())).toArray();
    boolean[] included = new boolean[schema.getMaximumId() + 1];
    included[0] = true;
    for (int position : positions) {
      TypeDescription column = schema.getChildren().get(position);
      Arrays.fill(included, column.getId(), column.getMaximumId() + 1, true);
    }
    RowBatcher batches = new RowBatcher(columns.stream().map(AvroColumn::name).toList(), sink);
    VectorizedRowBatch stored = schema.createRowBatch(ROWS_AT_ONCE);
    RowRange range = rows();
    BitSet left = skipped.within(range);
    try (RecordReader rows = file.rows(file.options().include(included))) {
      if (range.start() > 0) {
        rows.seekToRow(range.start());
      }
      for (long firstRow = range.start();
          firstRow < range.end() && rows.nextBatch(stored);
          firstRow += stored.size) {
        for (int row = 0; row < stored.size; row++) {
          if (!range.keeps(firstRow + row, left)) {
            continue;
          }
          @Nullable Object[] values = new Object[positions.length];
          for (int i = 0; i < positions.length; i++) {
            values[i] = value(stored.cols[positions[i]], row, columns.get(i).type());
          }
          batches.add(values);
        }
      }
    }
    batches.flush();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private static Schema avro(TypeDescription type) {
    return switch (type.getCategory()) {
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case BYTE, SHORT, INT -> Schema.create(Schema.Type.INT);
      case LONG -> Schema.create(Schema.Type.LONG);
      case FLOAT -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case STRING, VARCHAR, CHAR -> Schema.create(Schema.Type.STRING);
      case BINARY -> Schema.create(Schema.Type.BYTES);
      case DECIMAL ->
          LogicalTypes.decimal(type.getPrecision(), type.getScale())
              .addToSchema(Schema.create(Schema.Type.BYTES));
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TIMESTAMP, TIMESTAMP_INSTANT ->
          LogicalTypes.timestampMillis().addToSchema(Schema.create(Schema.Type.LONG));
      case LIST -> Schema.createArray(avro(type.getChildren().get(0)));
      case MAP -> Schema.createMap(avro(type.getChildren().get(1)));
      case STRUCT -> record(type);
      default -> Schema.create(Schema.Type.NULL);
    };
  }

  private static Schema record(TypeDescription struct) {
    List<Schema.Field> fields = new ArrayList<>();
    for (int i = 0; i < struct.getChildren().size(); i++) {
      fields.add(
          new Schema.Field(struct.getFieldNames().get(i), avro(struct.getChildren().get(i))));
    }
    return Schema.createRecord("struct" + struct.getId(), null, null, false, fields);
  }

  private static @Nullable Object value(ColumnVector vector, int row, Type type) {
    int at = vector.isRepeating ? 0 : row;
    if (!vector.noNulls && vector.isNull[at]) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> ((LongColumnVector) vector).vector[at] != 0;
      case BYTE, SHORT, INT -> (int) ((LongColumnVector) vector).vector[at];
      case LONG -> ((LongColumnVector) vector).vector[at];
      case FLOAT -> (float) ((DoubleColumnVector) vector).vector[at];
      case DOUBLE -> ((DoubleColumnVector) vector).vector[at];
      case DECIMAL -> decimal((DecimalColumnVector) vector, at).setScale(type.scale());
      case DATE -> LocalDate.ofEpochDay(((LongColumnVector) vector).vector[at]);
      case TIMESTAMP, TIMESTAMP_NTZ -> time((TimestampColumnVector) vector, at);
      case STRING -> new String(bytes((BytesColumnVector) vector, at), UTF_8);
      case BINARY -> bytes((BytesColumnVector) vector, at);
      case STRUCT ->
          IntStream.range(0, type.children().size())
              .mapToObj(i -> value(((StructColumnVector) vector).fields[i], at, type.child(i)))
              .toList();
      case LIST -> elements((ListColumnVector) vector, at, type);
      case MAP -> entries((MapColumnVector) vector, at, type);
      case VOID, UNSUPPORTED -> null;
      default -> throw new IllegalArgumentException("Cannot read " + type);
    };
  }

  private static BigDecimal decimal(DecimalColumnVector vector, int at) {
    return vector.vector[at].getHiveDecimal().bigDecimalValue();
  }

  private static Instant time(TimestampColumnVector vector, int at) {
    return Instant.ofEpochSecond(
        Math.floorDiv(vector.time[at], 1000), vector.nanos[at] / 1000 * 1000L);
  }

  private static byte[] bytes(BytesColumnVector vector, int at) {
    int start = vector.start[at];
    return vector.length[at] == 0
        ? new byte[0]
        : Arrays.copyOfRange(vector.vector[at], start, start + vector.length[at]);
  }

  private static List<?> elements(ListColumnVector list, int at, Type type) {
    return IntStream.range(0, (int) list.lengths[at])
        .mapToObj(i -> value(list.child, (int) list.offsets[at] + i, type.child(0)))
        .toList();
  }

  private static List<?> entries(MapColumnVector map, int at, Type type) {
    return IntStream.range((int) map.offsets[at], (int) (map.offsets[at] + map.lengths[at]))
        .mapToObj(
            i ->
                new AbstractMap.SimpleImmutableEntry<>(
                    value(map.keys, i, type.child(0)), value(map.values, i, type.child(1))))
        .toList();
  }
}
