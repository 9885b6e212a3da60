package io.lakesync.lake.hudi.schema;

import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.parquet.variant.ReencodedVariant;
import io.lakesync.lake.parquet.variant.VariantDecoder;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/** Converts a variant to and from the Avro record of its bytes, in which Hudi passes it around. */
final class AvroVariantRecords {
  private static final String METADATA = "metadata";
  private static final String VALUE = "value";
  private static final String TYPED_VALUE = "typed_value";

  private AvroVariantRecords() {}

  static VariantValue toVariant(String column, GenericRecord record) {
    if (record.get(VALUE) == null
        || (record.hasField(TYPED_VALUE) && record.get(TYPED_VALUE) != null)) {
      throw ReadRefusedException.ofColumn(
          column,
          "holds a shredded variant, which cannot be read from an Avro log or by Hudi's own reader."
              + " Rewrite the table without shredding, or leave the column out of the Pinot"
              + " schema.");
    }
    return VariantDecoder.decode(
        column,
        AvroValueConverter.bytes(record.get(METADATA)),
        AvroValueConverter.bytes(record.get(VALUE)));
  }

  static GenericRecord toRecord(VariantValue variant, Schema schema) {
    ReencodedVariant encoded = ReencodedVariant.of(variant);
    GenericRecord record = new GenericData.Record(schema);
    record.put(METADATA, ByteBuffer.wrap(encoded.metadata()));
    record.put(VALUE, ByteBuffer.wrap(encoded.value()));
    return record;
  }
}
