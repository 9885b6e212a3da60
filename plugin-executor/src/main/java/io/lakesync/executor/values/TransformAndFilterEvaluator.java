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
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs a recipe's transforms and its filter function over a batch. Only the columns that they read
 * become Java objects, and a transform that the filter function does not read runs only on the rows
 * that it keeps.
 */
final class TransformAndFilterEvaluator {
  private final List<Input> inputs = new ArrayList<>();
  private final Map<String, IngestionFunctionEvaluator> steps = new LinkedHashMap<>();
  private final @Nullable IngestionFunctionEvaluator filter;

  /** The names that the filter function reads, itself or through transforms. */
  private final Set<String> readByFilter = new HashSet<>();

  private record Input(String name, int position, DictionaryCachingMapper arguments) {}

  /**
   * The rows of a batch that the filter function keeps, and what the functions made of them.
   *
   * @param keptRows their numbers in the original batch, or null if they are all its rows
   * @param inputs by name, the source's values as the functions got them
   * @param values the same, with the transforms' results
   */
  @SuppressWarnings("ArrayRecordComponent") // The array is shared on purpose, to avoid a copy.
  record Evaluation(
      Batch batch,
      int @Nullable [] keptRows,
      Map<String, Vector> inputs,
      Map<String, Vector> values) {
    Vector input(String name) {
      return requireNonNull(inputs.get(name));
    }

    Vector results(String name) {
      return requireNonNull(values.get(name));
    }
  }

  /** The batches are those that the unnester makes. */
  TransformAndFilterEvaluator(ResolvedIngestionFunctions transforms, ListUnnester unnester) {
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
    if (filter != null) {
      addArgumentsToReadByFilter(filter);
    }
  }

  Evaluation evaluate(Batch batch) {
    int rows = batch.rows();
    Map<String, Vector> given = new HashMap<>();
    for (Input input : inputs) {
      given.put(input.name(), input.arguments().map(batch.columns().get(input.position()), rows));
    }
    Evaluation all = new Evaluation(batch, null, given, new HashMap<>(given));
    runSteps(all, readByFilter::contains);
    Evaluation kept =
        filter == null
            ? all
            : select(all, rowsNotTrue(filter.evaluate(all.values(), null, rows), rows));
    runSteps(kept, name -> !readByFilter.contains(name));
    return kept;
  }

  private void addArgumentsToReadByFilter(IngestionFunctionEvaluator function) {
    for (String name : function.arguments()) {
      IngestionFunctionEvaluator step = steps.get(name);
      if (readByFilter.add(name) && step != null) {
        addArgumentsToReadByFilter(step);
      }
    }
  }

  private void runSteps(Evaluation evaluation, Predicate<String> wanted) {
    Map<String, Vector> values = evaluation.values();
    steps.forEach(
        (name, step) -> {
          if (wanted.test(name)) {
            values.put(
                name,
                step.evaluate(values, evaluation.inputs().get(name), evaluation.batch().rows()));
          }
        });
  }

  private static Evaluation select(Evaluation all, int[] rows) {
    if (rows.length == all.batch().rows()) {
      return all;
    }
    SelectedRowsCopier copier = new SelectedRowsCopier(rows);
    IdentityHashMap<Vector, Vector> copies = new IdentityHashMap<>();
    all.inputs().replaceAll((name, vector) -> copies.computeIfAbsent(vector, copier::of));
    all.values().replaceAll((name, vector) -> copies.computeIfAbsent(vector, copier::of));
    return new Evaluation(copier.of(all.batch()), rows, all.inputs(), all.values());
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
