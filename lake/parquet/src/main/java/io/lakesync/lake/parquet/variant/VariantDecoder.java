package io.lakesync.lake.parquet.variant;

import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.common.BatchLimits;
import io.lakesync.lake.common.ReadRefusedException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Decodes the bytes of one variant into the classes that {@link VariantValue} lists. */
public final class VariantDecoder {
  static final int MAX_DEPTH = 500;

  /** The size that any member counts as, besides its text or bytes. */
  private static final int MEMBER_BYTES = 8;

  private final String column;
  private final byte[] metadata;

  /** The size so far. Members may share their stored bytes, so the stored size is no limit. */
  private long size;

  /** The column's name appears only in error messages. */
  VariantDecoder(String column, byte[] metadata) {
    this.column = column;
    this.metadata = metadata;
  }

  /** Decodes a variant that is not shredded. */
  public static VariantValue decode(String column, byte[] metadata, byte[] value) {
    return new VariantValue(new VariantDecoder(column, metadata).content(value, 0));
  }

  /** Decodes the whole variant, or a part of it that lies this many levels deep. */
  @Nullable Object content(byte[] value, int depth) {
    return content(new Variant(value, metadata), depth);
  }

  /** As in Spark, a decimal loses the zeros that end its fraction, which shredding may add. */
  static BigDecimal withoutTrailingZeros(BigDecimal decimal) {
    BigDecimal stripped = decimal.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }

  static Object timestamp(long count, ChronoUnit unit, boolean zoned) {
    Instant time = Instant.EPOCH.plus(count, unit);
    return zoned ? time : LocalDateTime.ofInstant(time, ZoneOffset.UTC);
  }

  private @Nullable Object content(Variant variant, int depth) {
    if (depth > MAX_DEPTH) {
      throw ReadRefusedException.ofColumn(
          column,
          "holds a variant that nests deeper than the limit of %s levels. Flatten the value, or leave the column out of the Pinot schema."
              .formatted(MAX_DEPTH));
    }
    addToSize(MEMBER_BYTES);
    return switch (variant.getType()) {
      case NULL -> null;
      case BOOLEAN -> variant.getBoolean();
      case BYTE, SHORT, INT, LONG -> variant.getLong();
      case FLOAT -> variant.getFloat();
      case DOUBLE -> variant.getDouble();
      case DECIMAL4, DECIMAL8, DECIMAL16 -> withoutTrailingZeros(variant.getDecimal());
      case STRING -> counted(variant.getString());
      case BINARY -> bytes(variant.getBinary());
      case UUID -> variant.getUUID();
      case DATE -> LocalDate.ofEpochDay(variant.getInt());
      case TIME -> LocalTime.MIDNIGHT.plus(variant.getLong(), ChronoUnit.MICROS);
      case TIMESTAMP_TZ -> timestamp(variant.getLong(), ChronoUnit.MICROS, true);
      case TIMESTAMP_NTZ -> timestamp(variant.getLong(), ChronoUnit.MICROS, false);
      case TIMESTAMP_NANOS_TZ -> timestamp(variant.getLong(), ChronoUnit.NANOS, true);
      case TIMESTAMP_NANOS_NTZ -> timestamp(variant.getLong(), ChronoUnit.NANOS, false);
      case ARRAY -> elements(variant, depth + 1);
      case OBJECT -> members(variant, depth + 1);
    };
  }

  private List<@Nullable Object> elements(Variant array, int depth) {
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < array.numArrayElements(); i++) {
      elements.add(content(array.getElementAtIndex(i), depth));
    }
    return elements;
  }

  private Map<String, @Nullable Object> members(Variant object, int depth) {
    Map<String, @Nullable Object> members = new TreeMap<>();
    for (int i = 0; i < object.numObjectElements(); i++) {
      Variant.ObjectField field = object.getFieldAtIndex(i);
      members.put(counted(field.key), content(field.value, depth));
    }
    return members;
  }

  private String counted(String text) {
    addToSize(text.length());
    return text;
  }

  private byte[] bytes(ByteBuffer buffer) {
    addToSize(buffer.remaining());
    return ReencodedVariant.copy(buffer);
  }

  private void addToSize(int bytes) {
    size += bytes;
    BatchLimits.checkValueSize(column, size);
  }
}
