package io.lakesync.executor.values;

import static io.lakesync.executor.values.DictionaryCachingMapper.ANY_OBJECT;
import static java.util.Objects.requireNonNull;

import io.lakesync.core.filter.SelectedRowsCopier;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.ResolvedIngestionFunctions;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs all of a recipe's transforms over a batch, in their order, and then its filter function.
 * Only the columns that they read become Java objects.
 */
final class TransformChainEvaluator {
  private final List<Input> inputs = new ArrayList<>();
  private final Map<String, IngestionFunctionEvaluator> steps = new LinkedHashMap<>();
  private final @Nullable IngestionFunctionEvaluator filter;

  private record Input(String name, int position, DictionaryCachingMapper arguments) {}

  /**
   * What the functions made of a batch.
   *
   * @param batch the rows that the filter function keeps
   * @param keptRows their numbers in the original batch, or null if they are all its rows
   * @param inputs by name, the source's values for all the original rows
   * @param values the same, with the transforms' results
   */
  @SuppressWarnings("ArrayRecordComponent") // The array is shared on purpose, to avoid a copy.
  record Evaluation(
      Batch batch,
      int @Nullable [] keptRows,
      Map<String, Vector> inputs,
      Map<String, Vector> values) {
    /** The source's values for the kept rows, as the functions got them. */
    Vector inputs(String name) {
      return kept(requireNonNull(inputs.get(name)));
    }

    /** A transform's results for the kept rows. */
    Vector results(String name) {
      return kept(requireNonNull(values.get(name)));
    }

    private Vector kept(Vector all) {
      return keptRows == null ? all : new SelectedRowsCopier(keptRows).of(all);
    }
  }

  /** The batches are those that the unnester makes. */
  TransformChainEvaluator(ResolvedIngestionFunctions transforms, ListUnnester unnester) {
    for (ResolvedIngestionFunctions.Input input : transforms.inputs()) {
      List<Field> path = ListUnnester.pathInResult(input.path());
      inputs.add(
          new Input(
              input.name(),
              unnester.positionOf(path.get(0)),
              new DictionaryCachingMapper(
                  path.get(0).type(), TransformArgumentConverter.of(input, path))));
    }
    for (ResolvedIngestionFunctions.Step step : transforms.steps()) {
      steps.put(
          step.name(),
          new IngestionFunctionEvaluator(
              step.function(), DeclaredIngestionFunctions.transformSubject(step.name())));
    }
    this.filter =
        transforms.filter().isEmpty()
            ? null
            : new IngestionFunctionEvaluator(
                transforms.filter(), DeclaredIngestionFunctions.FILTER_SUBJECT);
  }

  Evaluation evaluate(Batch batch) {
    int rows = batch.rows();
    Map<String, Vector> given = new HashMap<>();
    for (Input input : inputs) {
      given.put(input.name(), input.arguments().map(batch.columns().get(input.position()), rows));
    }
    Map<String, Vector> values = new HashMap<>(given);
    steps.forEach((name, step) -> values.put(name, step.evaluate(values, given.get(name), rows)));
    int[] kept = filter == null ? null : rowsNotTrue(filter.evaluate(values, null, rows), rows);
    return kept == null || kept.length == rows
        ? new Evaluation(batch, null, given, values)
        : new Evaluation(new SelectedRowsCopier(kept).of(batch), kept, given, values);
  }

  private static int[] rowsNotTrue(Vector results, int rows) {
    int[] kept = new int[rows];
    int count = 0;
    for (int row = 0; row < rows; row++) {
      if (!Boolean.TRUE.equals(results.get(row, ANY_OBJECT))) {
        kept[count++] = row;
      }
    }
    return Arrays.copyOf(kept, count);
  }
}
