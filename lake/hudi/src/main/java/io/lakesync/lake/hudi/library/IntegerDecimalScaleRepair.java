package io.lakesync.lake.hudi.library;

import io.lakesync.lake.hudi.schema.AvroTypeConverter;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Restores the scale of decimals that a Parquet file stores as INT32 or INT64, which Hudi's Avro
 * reader takes for plain integers.
 */
final class IntegerDecimalScaleRepair {
  /**
   * The size of the repaired decimals. No table's decimal has it, which matters because Hudi
   * rescales a decimal only if the sizes differ.
   */
  private static final int BYTES = 17;

  private static final Conversions.DecimalConversion DECIMALS = new Conversions.DecimalConversion();

  private final Schema repaired;
  private int found;

  /** Takes the Avro schema of the columns that are read, and the file's whole Parquet schema. */
  IntegerDecimalScaleRepair(Schema read, MessageType file) {
    Iterator<PrimitiveType> leaves =
        read.getFields().stream()
            .flatMap(f -> file.getColumns().stream().filter(c -> c.getPath()[0].equals(f.name())))
            .map(ColumnDescriptor::getPrimitiveType)
            .iterator();
    repaired = repaired(read, leaves);
  }

  IndexedRecord repair(IndexedRecord record) {
    return found == 0 ? record : record(record, repaired);
  }

  /**
   * Replaces each integer that is really a decimal. The Avro and Parquet schemas list their leaves
   * in the same order.
   */
  private Schema repaired(Schema schema, Iterator<PrimitiveType> leaves) {
    return switch (schema.getType()) {
      case NULL -> schema;
      case UNION ->
          Schema.createUnion(schema.getTypes().stream().map(s -> repaired(s, leaves)).toList());
      case ARRAY -> Schema.createArray(repaired(schema.getElementType(), leaves));
      case MAP -> {
        leaves.next();
        yield Schema.createMap(repaired(schema.getValueType(), leaves));
      }
      case RECORD ->
          Schema.createRecord(
              schema.getName(),
              null,
              schema.getNamespace(),
              false,
              schema.getFields().stream()
                  .map(field -> new Schema.Field(field.name(), repaired(field.schema(), leaves)))
                  .toList());
      default -> leaf(schema, leaves.next());
    };
  }

  private Schema leaf(Schema schema, PrimitiveType stored) {
    boolean whole = schema.getType() == Schema.Type.INT || schema.getType() == Schema.Type.LONG;
    if (whole && stored.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation type) {
      return LogicalTypes.decimal(type.getPrecision(), type.getScale())
          .addToSchema(Schema.createFixed("decimal" + found++, null, null, BYTES));
    }
    return schema;
  }

  private static @Nullable Object value(@Nullable Object value, Schema nullable) {
    Schema schema = AvroTypeConverter.nonNull(nullable);
    if (value instanceof Number unscaled
        && schema.getLogicalType() instanceof LogicalTypes.Decimal type) {
      return DECIMALS.toFixed(
          BigDecimal.valueOf(unscaled.longValue(), type.getScale()), schema, type);
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(item -> value(item, schema.getElementType())).toList();
    }
    if (value instanceof Map<?, ?> entries) {
      Map<Object, @Nullable Object> map = new LinkedHashMap<>();
      entries.forEach((key, item) -> map.put(key, value(item, schema.getValueType())));
      return map;
    }
    return value instanceof IndexedRecord record ? record(record, schema) : value;
  }

  private static IndexedRecord record(IndexedRecord record, Schema schema) {
    IndexedRecord copy = new GenericData.Record(schema);
    schema.getFields().forEach(f -> copy.put(f.pos(), value(record.get(f.pos()), f.schema())));
    return copy;
  }
}
