package io.lakesync.executor.values;

import static io.lakesync.executor.values.DictionaryCachingMapper.ANY_OBJECT;
import static java.util.Objects.requireNonNull;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.SourceFieldMapping;
import io.lakesync.core.mirror.paths.PathValueExtractor;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.executor.values.TransformAndFilterEvaluator.Evaluation;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Turns source batches into batches with one vector for each Pinot column. As in Pinot, unnesting
 * comes first, then the transforms, and then the filter function. One thread at a time may use it.
 */
public final class PinotBatchConverter {
  private final List<Field> sources;
  private final ListUnnester unnester;
  private final TransformAndFilterEvaluator functions;
  private final List<Output> outputs = new ArrayList<>();

  /** One Pinot column: where its vector comes from, and what makes stored values of that. */
  private record Output(StoredValueConverter converter, Function<Evaluation, Vector> vector) {}

  public PinotBatchConverter(Recipe recipe, Schema schema) {
    this.sources = recipe.sources();
    this.unnester = new ListUnnester(recipe);
    this.functions = new TransformAndFilterEvaluator(recipe.transforms(), unnester);
    Map<PinotColumn, SourceFieldMapping> feeds = new HashMap<>();
    recipe.feeds().forEach(feed -> feeds.put(feed.column(), feed));
    for (PinotColumn column : recipe.columns()) {
      FieldSpec field = schema.getFieldSpecFor(column.name());
      outputs.add(
          recipe.transforms().columns().contains(column)
              ? fromTransform(column, field, feeds.get(column))
              : fromSource(requireNonNull(feeds.get(column)), field));
    }
  }

  /** The source columns that each batch must start with, in order. */
  public List<Field> sources() {
    return sources;
  }

  /** One for each vector of the converted batches. */
  public List<StoredValueConverter> converters() {
    return outputs.stream().map(Output::converter).toList();
  }

  /**
   * Hands over the rows in any number of batches. A dictionary of Java objects has only the entries
   * that rows have referred to so far, and later batches may add to it.
   */
  public void convert(Batch source, Consumer<ConvertedBatch> sink) {
    // Batches arrive on the lake's threads, whose class loader cannot see Pinot's functions.
    Thread thread = Thread.currentThread();
    ClassLoader lakeLoader = thread.getContextClassLoader();
    thread.setContextClassLoader(Schema.class.getClassLoader());
    try {
      unnester.unnest(source, (batch, sourceRows) -> transform(batch, sourceRows, sink));
    } finally {
      thread.setContextClassLoader(lakeLoader);
    }
  }

  private void transform(Batch batch, int @Nullable [] sourceRows, Consumer<ConvertedBatch> sink) {
    Evaluation evaluation = functions.evaluate(batch);
    int rows = evaluation.batch().rows();
    if (rows == 0) {
      return;
    }
    List<Vector> vectors = outputs.stream().map(out -> out.vector().apply(evaluation)).toList();
    int[] origins = evaluation.keptRows();
    if (sourceRows != null) {
      origins =
          origins == null ? sourceRows : Arrays.stream(origins).map(i -> sourceRows[i]).toArray();
    }
    sink.accept(new ConvertedBatch(new Batch(rows, vectors), origins));
  }

  /**
   * A value inside a nested column gets a vector of its own. Segments are sized by these vectors,
   * so otherwise each such Pinot column would count as the whole of the source's column.
   */
  private Output fromSource(SourceFieldMapping feed, FieldSpec field) {
    List<Field> path = ListUnnester.pathInResult(feed.path());
    ColumnValueConverter converter =
        new ColumnValueConverter(
            new SourceFieldMapping(feed.column(), path), field.getDefaultNullValue());
    int position = unnester.positionOf(path.get(0));
    Function<Evaluation, Vector> whole = e -> e.batch().columns().get(position);
    if (path.size() == 1) {
      return new Output(converter, whole);
    }
    PathValueExtractor extractor = PathValueExtractor.forColumn(path, feed.column().name());
    DictionaryCachingMapper mapper =
        new DictionaryCachingMapper(path.get(0).type(), extractor::extract);
    return new Output(converter, e -> mapper.map(whole.apply(e), e.batch().rows()));
  }

  private Output fromTransform(
      PinotColumn column, FieldSpec field, @Nullable SourceFieldMapping feed) {
    TransformResultConverter results =
        new TransformResultConverter(column, field, feed == null ? 0 : feed.sourceType().scale());
    StoredValuePassThrough stored =
        StoredValuePassThrough.of(column, results.type(), results.nullValue());
    if (feed != null) {
      Output source = fromSource(feed, field);
      return new Output(stored, e -> stored.unboxed(sourceOrTransform(e, source, results)));
    }
    DictionaryCachingMapper mapper = new DictionaryCachingMapper(ANY_OBJECT, results::convert);
    return new Output(
        stored, e -> stored.unboxed(mapper.map(e.results(column.name()), e.batch().rows())));
  }

  /**
   * The stored values of a column that the source fills, and its transform only where that is null.
   */
  private static Vector sourceOrTransform(
      Evaluation evaluation, Output source, TransformResultConverter results) {
    StoredValueConverter converter = source.converter();
    Vector fromSource = source.vector().apply(evaluation);
    Vector given = evaluation.input(converter.column().name());
    Vector computed = evaluation.results(converter.column().name());
    @Nullable Object[] stored = new Object[evaluation.batch().rows()];
    for (int row = 0; row < stored.length; row++) {
      stored[row] =
          given.get(row, ANY_OBJECT) == null
              ? results.convert(computed.get(row, ANY_OBJECT))
              : converter.apply(fromSource.get(row, converter.source().type()));
    }
    return new Vector.Boxed(stored);
  }
}
