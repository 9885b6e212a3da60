package io.lakesync.lake.hudi.merging;

import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.hudi.schema.AvroValueConverter;
import io.lakesync.lake.hudi.schema.SchemaEvolutionCasts;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hudi.common.util.collection.ArrayComparable;
import org.jspecify.annotations.Nullable;

/**
 * Compares changes to a record by event time, which is the values of the table's ordering fields.
 */
public final class EventTimeOrdering {
  private final List<MergeRowLayout.FieldPosition> positions;
  private final List<AvroValueConverter> conversions;
  private final boolean asHudi0;

  public EventTimeOrdering(MergeSettings settings, MergeRowLayout layout) {
    asHudi0 = settings.asHudi0();
    positions = settings.orderingFields().stream().map(layout::require).toList();
    conversions =
        positions.stream().map(position -> new AvroValueConverter(position.column())).toList();
  }

  /** Whether the change that was committed first has the greater event time, and so wins. */
  boolean outranks(RecordChange earlier, RecordChange later) {
    if (earlier.deletesUnconditionally() || later.deletesUnconditionally()) {
      return false;
    }
    List<@Nullable Object> first = of(earlier);
    List<@Nullable Object> second = of(later);
    for (int i = 0; i < positions.size(); i++) {
      int comparison = compare(first.get(i), second.get(i));
      if (comparison != 0) {
        return comparison > 0;
      }
    }
    return false;
  }

  /** The deletion that a row with a delete marker stands for. */
  RecordChange.Deletion deletionBy(RecordChange change) {
    return deletionUpTo(of(change));
  }

  /**
   * The deletion for an entry of a delete block. Its ordering value has whichever class the writer
   * used.
   */
  public RecordChange.Deletion deletion(@Nullable Object recorded) {
    List<?> values =
        recorded instanceof ArrayComparable several
            ? several.getValues()
            : Collections.singletonList(recorded);
    // Hudi 0.x decodes these types to a different class than it does in a row, and then skips the
    // comparison.
    boolean ignored =
        asHudi0
            && (recorded instanceof java.sql.Date
                || recorded instanceof String
                || recorded instanceof BigDecimal);
    if (ignored || values.size() != positions.size() || Objects.equals(recorded, 0)) {
      return RecordChange.Deletion.UNCONDITIONAL;
    }
    return deletionUpTo(
        IntStream.range(0, values.size()).mapToObj(i -> typed(values.get(i), i)).toList());
  }

  /** The ordering value to pass to a payload class's constructor. */
  Comparable<?> forPayload(RecordChange change) {
    List<@Nullable Object> order = of(change);
    Comparable<?>[] values = new Comparable<?>[order.size()];
    Arrays.setAll(values, i -> forPayload(order.get(i), i));
    return switch (values.length) {
      case 0 -> 0;
      case 1 -> values[0];
      default -> new ArrayComparable(values);
    };
  }

  private Comparable<?> forPayload(@Nullable Object value, int index) {
    boolean asIs = value instanceof BigDecimal || value instanceof LocalDate;
    Object avro = asIs ? value : conversions.get(index).toAvro(value);
    return avro == null ? (Comparable<?>) 0 : (Comparable<?>) avro;
  }

  private List<@Nullable Object> of(RecordChange change) {
    if (change instanceof RecordChange.Row row) {
      return positions.stream().map(position -> position.valueIn(row.values())).toList();
    }
    return ((RecordChange.Deletion) change).order();
  }

  /** Hudi uses the integer 0 for "no ordering value". */
  private static RecordChange.Deletion deletionUpTo(List<@Nullable Object> order) {
    boolean none = order.size() == 1 && (order.get(0) == null || Objects.equals(order.get(0), 0));
    return none ? RecordChange.Deletion.UNCONDITIONAL : new RecordChange.Deletion(order);
  }

  private @Nullable Object typed(@Nullable Object value, int index) {
    Type type = positions.get(index).column().type();
    if (value instanceof Timestamp time) {
      return time.toInstant();
    }
    if (value instanceof java.sql.Date date) {
      return date.toLocalDate();
    }
    boolean counted =
        type.kind() == Kind.DATE
            || type.kind() == Kind.TIMESTAMP
            || type.kind() == Kind.TIMESTAMP_NTZ;
    if (value instanceof ByteBuffer || (counted && value instanceof Number)) {
      return conversions.get(index).fromAvro(value);
    }
    if (value instanceof Number || value instanceof CharSequence) {
      return SchemaEvolutionCasts.parse(value.toString(), type);
    }
    return value;
  }

  /** Null sorts first. A partial update that does not set the field ties with any value. */
  @SuppressWarnings("unchecked") // Both values come from the same field.
  private static int compare(@Nullable Object first, @Nullable Object second) {
    if (first == RecordChange.Placeholder.UNCHANGED
        || second == RecordChange.Placeholder.UNCHANGED) {
      return 0;
    }
    if (first == null || second == null) {
      return Boolean.compare(first != null, second != null);
    }
    if (first instanceof byte[] bytes) {
      return Arrays.compare(bytes, (byte[]) second);
    }
    return ((Comparable<Object>) first).compareTo(second);
  }
}
