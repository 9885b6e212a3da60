package io.lakesync.executor.values;

import static io.lakesync.executor.values.DictionaryCachingMapper.ANY_OBJECT;
import static java.util.Objects.requireNonNull;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Vector;
import io.lakesync.pinot.adapter.IngestionFunction;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** Runs one transform or filter function over the rows of a batch, with Pinot's own evaluator. */
final class IngestionFunctionEvaluator {
  private final String subject;
  private final IngestionFunction function;
  private final List<String> arguments;

  /**
   * New for each batch: the collector makes each write to a long-lived object several times dearer.
   */
  private GenericRow pinotRow = new GenericRow();

  /** Null unless one argument decides the result. A Groovy script may do anything. */
  private final @Nullable DictionaryCachingMapper byOnlyArgument;

  /** The subject starts any error message. */
  IngestionFunctionEvaluator(String text, String subject) {
    this.subject = subject;
    this.function = PinotAdapter.current().compile(text);
    this.arguments = function.arguments().stream().distinct().toList();
    this.byOnlyArgument =
        arguments.size() == 1 && !PinotAdapter.current().isGroovy(text)
            ? new DictionaryCachingMapper(ANY_OBJECT, this::evaluateWithOnly)
            : null;
  }

  /** The names that the function reads. */
  List<String> arguments() {
    return arguments;
  }

  /**
   * The function's results. All vectors here hold Java objects.
   *
   * @param values has a vector for each name that the function reads
   * @param given values that stand wherever they are not null, so that the function does not run
   */
  Vector evaluate(Map<String, Vector> values, @Nullable Vector given, int rows) {
    Vector[] vectors =
        arguments.stream().map(name -> requireNonNull(values.get(name))).toArray(Vector[]::new);
    pinotRow = new GenericRow();
    if (byOnlyArgument != null && given == null) {
      return byOnlyArgument.map(vectors[0], rows);
    }
    @Nullable Object[] results = new Object[rows];
    for (int row = 0; row < rows; row++) {
      results[row] = given == null ? null : given.get(row, ANY_OBJECT);
      if (results[row] == null) {
        for (int i = 0; i < vectors.length; i++) {
          pinotRow.putValue(arguments.get(i), vectors[i].get(row, ANY_OBJECT));
        }
        results[row] = evaluatePinotRow();
      }
    }
    return new Vector.Boxed(results);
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

  private @Nullable Object evaluateWithOnly(@Nullable Object argument) {
    pinotRow.putValue(arguments.get(0), argument);
    return evaluatePinotRow();
  }

  private @Nullable Object evaluatePinotRow() {
    try {
      return withOwnArrays(function.evaluate(pinotRow));
    } catch (Exception | AssertionError e) {
      throw failed(subject, e);
    }
  }

  /**
   * A result is kept while later rows run, but a function such as {@code array} may return the very
   * array in which Pinot passes it every row's arguments.
   */
  private static @Nullable Object withOwnArrays(@Nullable Object result) {
    if (!(result instanceof Object[] shared)) {
      return result;
    }
    @Nullable Object[] own = shared.clone();
    for (int i = 0; i < own.length; i++) {
      own[i] = withOwnArrays(own[i]);
    }
    return own;
  }
}
