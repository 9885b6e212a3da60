package io.lakesync.lake.api;

import org.jspecify.annotations.Nullable;

/**
 * One value of a variant column. A SQL null has no such object, whereas a variant's own null, the
 * JSON {@code null}, has one with null content.
 *
 * @param content null, or a {@link Boolean}, {@link Long} (an integer of any width), {@link Float},
 *     {@link Double}, {@link java.math.BigDecimal}, {@link String}, {@code byte[]}, {@link
 *     java.util.UUID}, {@link java.time.LocalDate}, {@link java.time.LocalTime}, {@link
 *     java.time.Instant} (a timestamp) or {@link java.time.LocalDateTime} (a timestamp without
 *     zone). An array is a {@link java.util.List} of such contents, and an object is a {@link
 *     java.util.Map} from its keys, in sorted order, to such contents. A decimal's fraction has no
 *     trailing zeros
 */
public record VariantValue(@Nullable Object content) {
  /** The JSON that Spark's {@code to_json} writes for this value in a UTC session. */
  public String toJson() {
    return VariantJsonWriter.append(content, new StringBuilder()).toString();
  }
}
