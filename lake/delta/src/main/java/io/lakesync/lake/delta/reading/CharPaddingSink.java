package io.lakesync.lake.delta.reading;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.BatchLimits;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.common.RowBatcher;
import io.lakesync.lake.delta.log.DeltaErrorExplainer;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Pads CHAR values with spaces to their declared length, as Spark does on reading, and passes the
 * batches on. Spark also pads on writing, so most batches pass unchanged.
 */
public final class CharPaddingSink implements Consumer<Batch> {
  private final List<Field> columns;
  private final List<List<Integer>> lengths;
  private final List<Padder> padders = new ArrayList<>();
  private final DeltaErrorExplainer errors;
  private final Consumer<Batch> sink;

  /** The number of spaces added so far to the top-level value that is being padded. */
  private long spaces;

  /** Pads the strings in a value of one type. */
  private record Padder(UnaryOperator<Object> ofValue) {
    @Nullable Object pad(@Nullable Object value) {
      return value == null ? null : ofValue.apply(value);
    }
  }

  public CharPaddingSink(
      DeltaSnapshotReadSpec readState,
      List<Field> columns,
      DeltaErrorExplainer errors,
      Consumer<Batch> sink) {
    this.columns = columns;
    this.lengths = columns.stream().map(readState::charLengthsOf).toList();
    this.errors = errors;
    this.sink = sink;
    for (Field column : columns) {
      padders.add(padder(column.name(), column.type(), readState.charLengthsOf(column).iterator()));
    }
  }

  @Override
  public void accept(Batch batch) {
    try {
      if (IntStream.range(0, columns.size()).allMatch(column -> isPadded(batch, column))) {
        sink.accept(batch);
      } else {
        padRows(batch);
      }
    } catch (ReadRefusedException tooLong) {
      throw errors.explain(tooLong);
    }
  }

  private boolean isPadded(Batch batch, int column) {
    Vector vector = batch.columns().get(column);
    return lengths.get(column).isEmpty()
        || IntStream.range(0, batch.rows()).allMatch(row -> isPadded(vector, row, column));
  }

  private boolean isPadded(Vector vector, int row, int column) {
    if (vector instanceof Vector.Coded coded) {
      return coded.codes()[row] < 0 || isPadded(coded.dictionary(), coded.codes()[row], column);
    }
    if (vector instanceof Vector.Bytes text) {
      return text.nulls().get(row) || codePoints(text, row) >= lengths.get(column).get(0);
    }
    Object value = vector.get(row, columns.get(column).type());
    return Objects.equals(pad(column, value), value);
  }

  private static int codePoints(Vector.Bytes text, int row) {
    int count = 0;
    for (int i = text.offsets()[row]; i < text.offsets()[row + 1]; i++) {
      // Count every byte but UTF-8's continuation bytes, which start with the bits 10.
      count += (text.data()[i] & 0xc0) == 0x80 ? 0 : 1;
    }
    return count;
  }

  /** Padding makes rows larger, so they are batched again to stay within the limits. */
  private void padRows(Batch batch) {
    RowBatcher batches = new RowBatcher(columns.stream().map(Field::name).toList(), sink);
    for (int row = 0; row < batch.rows(); row++) {
      @Nullable Object[] values = new Object[columns.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = pad(i, batch.columns().get(i).get(row, columns.get(i).type()));
      }
      batches.add(values);
    }
    batches.flush();
  }

  private @Nullable Object pad(int column, @Nullable Object value) {
    spaces = 0;
    return padders.get(column).pad(value);
  }

  /** Builds the padder for a type, and consumes one of the lengths for each string in the type. */
  private Padder padder(String column, Type type, Iterator<Integer> lengths) {
    if (!lengths.hasNext()) {
      return new Padder(value -> value);
    }
    if (type.kind() == Type.Kind.STRING) {
      int length = lengths.next();
      return new Padder(value -> padded(column, (String) value, length));
    }
    List<Padder> inner = new ArrayList<>();
    type.children().forEach(child -> inner.add(padder(column, child.type(), lengths)));
    return new Padder(
        switch (type.kind()) {
          case STRUCT -> value -> struct((List<?>) value, inner);
          case LIST -> value -> ((List<?>) value).stream().map(inner.get(0)::pad).toList();
          case MAP -> value -> ((List<?>) value).stream().map(e -> entry(e, inner)).toList();
          default -> value -> value;
        });
  }

  private String padded(String column, String text, int length) {
    int missing = length - text.codePointCount(0, text.length());
    spaces += Math.max(missing, 0);
    BatchLimits.checkValueSize(column, spaces);
    return missing > 0 ? text + " ".repeat(missing) : text;
  }

  private static Object struct(List<?> fields, List<Padder> padders) {
    @Nullable Object[] padded = new Object[fields.size()];
    Arrays.setAll(padded, i -> padders.get(i).pad(fields.get(i)));
    return Arrays.asList(padded);
  }

  private static Object entry(@Nullable Object stored, List<Padder> padders) {
    Map.Entry<?, ?> entry = (Map.Entry<?, ?>) requireNonNull(stored);
    return new SimpleImmutableEntry<>(
        padders.get(0).pad(entry.getKey()), padders.get(1).pad(entry.getValue()));
  }
}
