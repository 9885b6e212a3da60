package io.lakesync.lake.hudi.files;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.common.RowBatcher;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.schema.AvroTypeConverter;
import io.lakesync.lake.hudi.schema.AvroValueConverter;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Reads an Avro log block one record at a time. Hudi's own reader would hold the whole block in
 * memory.
 *
 * @param in positioned at the start of the block's content
 */
record AvroLogBlockReader(DataInputStream in, Schema schema) implements WriterSchemaRowReader {
  @Override
  public List<AvroColumn> columns() {
    return AvroTypeConverter.columns(schema, name -> -1);
  }

  @Override
  public void read(List<AvroColumn> columns, Consumer<Batch> sink) throws IOException {
    List<AvroValueConverter> values = columns.stream().map(AvroValueConverter::new).toList();
    GenericDatumReader<GenericRecord> reader =
        new GenericDatumReader<>(schema) {
          @Override
          protected Object newMap(Object old, int size) {
            return new LinkedHashMap<>();
          }
        };
    RowBatcher batches = new RowBatcher(columns.stream().map(AvroColumn::name).toList(), sink);
    in.skipNBytes(Integer.BYTES); // The block's format version, which does not affect this layout.
    BinaryDecoder decoder = null;
    for (int left = in.readInt(); left > 0; left--) {
      decoder = DecoderFactory.get().binaryDecoder(in.readNBytes(in.readInt()), decoder);
      GenericRecord record = reader.read(null, decoder);
      @Nullable Object[] row = new Object[columns.size()];
      Arrays.setAll(row, i -> values.get(i).fromAvro(record.get(columns.get(i).name())));
      batches.add(row);
    }
    batches.flush();
  }

  @Override
  public @Nullable Object valueOfMissing(Schema.Field column) {
    return column.defaultVal() == null ? null : GenericData.get().getDefaultValue(column);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
