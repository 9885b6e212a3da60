package io.lakesync.lake.parquet.variant;

import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.common.TimestampAndDecimalConversions;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.apache.parquet.variant.Variant;
import org.apache.parquet.variant.VariantArrayBuilder;
import org.apache.parquet.variant.VariantBuilder;
import org.apache.parquet.variant.VariantObjectBuilder;
import org.jspecify.annotations.Nullable;

/** A variant turned back into bytes, from which {@link VariantDecoder} gives the same value. */
@SuppressWarnings("ArrayRecordComponent") // It only carries the two arrays to a writer.
public record ReencodedVariant(byte[] metadata, byte[] value) {
  public static ReencodedVariant of(VariantValue variant) {
    VariantBuilder builder = new VariantBuilder();
    append(variant.content(), builder);
    Variant built = builder.build();
    return new ReencodedVariant(copy(built.getMetadataBuffer()), copy(built.getValueBuffer()));
  }

  static byte[] copy(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(buffer.position(), bytes);
    return bytes;
  }

  private static void append(@Nullable Object content, VariantBuilder out) {
    if (content == null) {
      out.appendNull();
    } else if (content instanceof Map<?, ?> members) {
      VariantObjectBuilder object = out.startObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        object.appendKey((String) member.getKey());
        append(member.getValue(), object);
      }
      out.endObject();
    } else if (content instanceof List<?> elements) {
      VariantArrayBuilder array = out.startArray();
      for (Object element : elements) {
        append(element, array);
      }
      out.endArray();
    } else if (content instanceof Number number) {
      appendNumber(number, out);
    } else {
      appendOtherScalar(content, out);
    }
  }

  private static void appendNumber(Number number, VariantBuilder out) {
    if (number instanceof BigDecimal decimal) {
      out.appendDecimal(decimal);
    } else if (number instanceof Double) {
      out.appendDouble(number.doubleValue());
    } else if (number instanceof Float) {
      out.appendFloat(number.floatValue());
    } else {
      out.appendLong(number.longValue());
    }
  }

  private static void appendOtherScalar(Object scalar, VariantBuilder out) {
    if (scalar instanceof Boolean flag) {
      out.appendBoolean(flag);
    } else if (scalar instanceof byte[] bytes) {
      out.appendBinary(ByteBuffer.wrap(bytes));
    } else if (scalar instanceof UUID uuid) {
      out.appendUUID(uuid);
    } else if (scalar instanceof LocalDate date) {
      out.appendDate(Math.toIntExact(date.toEpochDay()));
    } else if (scalar instanceof LocalTime time) {
      out.appendTime(time.getLong(ChronoField.MICRO_OF_DAY));
    } else if (scalar instanceof Instant time) {
      appendTimestamp(time, out::appendTimestampTz, out::appendTimestampNanosTz);
    } else if (scalar instanceof LocalDateTime time) {
      appendTimestamp(
          time.toInstant(ZoneOffset.UTC), out::appendTimestampNtz, out::appendTimestampNanosNtz);
    } else {
      out.appendString((String) scalar);
    }
  }

  private static void appendTimestamp(Instant time, LongConsumer micros, LongConsumer nanos) {
    if (time.truncatedTo(ChronoUnit.MICROS).equals(time)) {
      micros.accept(TimestampAndDecimalConversions.micros(time));
    } else {
      nanos.accept(TimestampAndDecimalConversions.nanos(time));
    }
  }
}
