package io.lakesync.lake.hudi;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.common.RowBatches;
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
 * An Avro log block, read a record at a time. Hudi's own reader holds the whole block in memory.
 *
 * @param in positioned at the block's content
 */
record AvroRows(DataInputStream in, Schema schema) implements StoredRows {
  @Override
  public List<Column> columns() {
    return AvroTypes.columns(schema, name -> -1);
  }

  @Override
  public void read(List<Column> columns, Consumer<Batch> sink) throws IOException {
    List<AvroValues> values = columns.stream().map(AvroValues::new).toList();
    GenericDatumReader<GenericRecord> reader =
        new GenericDatumReader<>(schema) {
          @Override
          protected Object newMap(Object old, int size) {
            return new LinkedHashMap<>();
          }
        };
    RowBatches batches = new RowBatches(columns.stream().map(Column::name).toList(), sink);
    in.skipNBytes(Integer.BYTES); // The content's version, which has never changed this layout.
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
