package io.lakesync.executor.values;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.ResolvedIngestionFunctions;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Vector;
import io.lakesync.pinot.adapter.IngestionFunction;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** Runs a recipe's ingestion functions through Pinot's evaluators, one row after another. */
final class TransformEvaluator {
  private final List<Input> inputs;
  private final Map<String, IngestionFunction> steps = new LinkedHashMap<>();
  private final @Nullable IngestionFunction filter;
  private final GenericRow row = new GenericRow();
  private final Set<String> computed = new HashSet<>();

  private record Input(
      String name,
      int position,
      Type type,
      Function<@Nullable Object, @Nullable Object> argument) {}

  /** The sources are the columns of each batch, in order. */
  TransformEvaluator(ResolvedIngestionFunctions transforms, List<Field> sources) {
    this.inputs =
        transforms.inputs().stream()
            .map(
                input -> {
                  Field source = input.path().get(0);
                  return new Input(
                      input.name(),
                      sources.indexOf(source),
                      source.type(),
                      TransformArgumentConverter.of(input));
                })
            .toList();
    for (ResolvedIngestionFunctions.Step step : transforms.steps()) {
      steps.put(step.name(), PinotAdapter.current().compile(step.function()));
    }
    this.filter =
        transforms.filter().isEmpty() ? null : PinotAdapter.current().compile(transforms.filter());
  }

  /** Evaluates one row. Returns false if the filter function drops it. */
  boolean evaluateRow(Batch batch, int index) {
    row.clear();
    computed.clear();
    for (Input input : inputs) {
      Vector vector = batch.columns().get(input.position());
      row.putValue(input.name(), input.argument().apply(vector.get(index, input.type())));
    }
    for (Map.Entry<String, IngestionFunction> step : steps.entrySet()) {
      try {
        if (row.getValue(step.getKey()) == null) {
          row.putValue(step.getKey(), step.getValue().evaluate(row));
          computed.add(step.getKey());
        }
      } catch (Exception | AssertionError e) {
        throw failed(DeclaredIngestionFunctions.transformSubject(step.getKey()), e);
      }
    }
    try {
      return filter == null || !Boolean.TRUE.equals(filter.evaluate(row));
    } catch (Exception | AssertionError e) {
      throw failed(DeclaredIngestionFunctions.FILTER_SUBJECT, e);
    }
  }

  /**
   * Whether the last row's value for a column came from its transform, because the source had none.
   */
  boolean computed(String column) {
    return computed.contains(column);
  }

  /** The result of a column's transform for the last row. */
  @Nullable Object result(String column) {
    return row.getValue(column);
  }

  /**
   * The error for a failed function. It omits the cause's message, which quotes the row's values.
   */
  static Refusal failed(String subject, Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return new Refusal(
        ("%s fails on a row of the source, with %s. Make it handle every row, nulls included, or"
                + " leave such rows out with lakesync.filter.")
            .formatted(subject, root.getClass().getSimpleName()));
  }
}
