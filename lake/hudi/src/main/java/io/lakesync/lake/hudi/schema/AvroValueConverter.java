package io.lakesync.lake.hudi.schema;

import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.common.TimestampAndDecimalConversions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/** Converts one column's values between Avro's classes and the classes that {@link Kind} lists. */
public final class AvroValueConverter {
  private static final Conversions.DecimalConversion DECIMALS = new Conversions.DecimalConversion();

  private final AvroColumn column;
  private final List<AvroValueConverter> children;
  private final ChronoUnit timeUnit;

  public AvroValueConverter(AvroColumn column) {
    this.column = column;
    this.children = column.children().stream().map(AvroValueConverter::new).toList();
    this.timeUnit = column.inMillis() ? ChronoUnit.MILLIS : ChronoUnit.MICROS;
  }

  public @Nullable Object fromAvro(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (column.type().kind()) {
      case DECIMAL -> new BigDecimal(new BigInteger(bytes(value)), column.type().scale());
      case DATE -> LocalDate.ofEpochDay(((Number) value).longValue());
      case TIMESTAMP, TIMESTAMP_NTZ -> Instant.EPOCH.plus(((Number) value).longValue(), timeUnit);
      case STRING -> value.toString();
      case BINARY -> bytes(value);
      case STRUCT ->
          IntStream.range(0, children.size())
              .mapToObj(i -> children.get(i).fromAvro(((IndexedRecord) value).get(i)))
              .toList();
      case LIST -> ((Collection<?>) value).stream().map(children.get(0)::fromAvro).toList();
      case MAP -> ((Map<?, ?>) value).entrySet().stream().map(this::entry).toList();
      case VARIANT -> AvroVariantRecords.toVariant(column.name(), (GenericRecord) value);
      case VOID, UNSUPPORTED -> null;
      default -> value;
    };
  }

  public @Nullable Object toAvro(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    Schema avro = column.avro();
    boolean fixed = avro.getType() == Schema.Type.FIXED;
    return switch (column.type().kind()) {
      case DECIMAL ->
          fixed
              ? DECIMALS.toFixed((BigDecimal) value, avro, avro.getLogicalType())
              : DECIMALS.toBytes((BigDecimal) value, avro, avro.getLogicalType());
      case DATE -> Math.toIntExact(((LocalDate) value).toEpochDay());
      case TIMESTAMP, TIMESTAMP_NTZ ->
          column.inMillis()
              ? ((Instant) value).toEpochMilli()
              : TimestampAndDecimalConversions.micros((Instant) value);
      case STRING ->
          avro.getType() == Schema.Type.ENUM
              ? new GenericData.EnumSymbol(avro, value)
              : new Utf8((String) value);
      case BINARY ->
          fixed ? new GenericData.Fixed(avro, (byte[]) value) : ByteBuffer.wrap((byte[]) value);
      case STRUCT -> record((List<?>) value);
      case LIST ->
          new GenericData.Array<>(
              avro, ((List<?>) value).stream().map(children.get(0)::toAvro).toList());
      case MAP -> map((List<?>) value);
      case VARIANT -> AvroVariantRecords.toRecord((VariantValue) value, avro);
      default -> value;
    };
  }

  static byte[] bytes(Object value) {
    if (value instanceof GenericFixed fixed) {
      return fixed.bytes();
    }
    ByteBuffer buffer = ((ByteBuffer) value).duplicate();
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }

  private Object entry(Map.Entry<?, ?> entry) {
    return new AbstractMap.SimpleImmutableEntry<>(
        entry.getKey().toString(), children.get(1).fromAvro(entry.getValue()));
  }

  private Object record(List<?> values) {
    GenericData.Record record = new GenericData.Record(column.avro());
    for (int i = 0; i < values.size(); i++) {
      record.put(i, children.get(i).toAvro(values.get(i)));
    }
    return record;
  }

  private Object map(List<?> entries) {
    Map<Utf8, @Nullable Object> map = new LinkedHashMap<>();
    for (Object element : entries) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) element;
      map.put(new Utf8((String) entry.getKey()), children.get(1).toAvro(entry.getValue()));
    }
    return map;
  }
}
