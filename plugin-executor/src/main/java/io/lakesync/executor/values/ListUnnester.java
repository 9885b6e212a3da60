package io.lakesync.executor.values;

import static java.util.Objects.requireNonNull;

import io.lakesync.core.Refusal;
import io.lakesync.core.filter.SelectedRowsCopier;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.paths.PathValueExtractor;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a row of each element of the lists in {@code fieldsToUnnest}, and of each combination if
 * there are several lists. A null or empty list counts as one null element.
 *
 * <p>The resulting batches have the source's columns, and then one column of elements for each
 * list. They are of bounded size, however long the lists are.
 */
final class ListUnnester {
  /** The most rows that one source row may become. */
  static final int MAX_ROWS_OF_ONE = 1_000_000;

  static final int BATCH_ROWS = 4096;

  /** A batch of large values is full at this size, once it has a few rows. */
  private static final long BATCH_BYTES = 8 << 20;

  private static final int FEW_ROWS = 16;
  private static final List<@Nullable Object> ONE_NULL = Collections.singletonList(null);

  private final int sourceCount;
  private final List<Field> columns;
  private final Map<Field, Integer> positions = new HashMap<>();
  private final List<UnnestedList> lists = new ArrayList<>();

  /** For each column of the result, whether later steps read it. */
  private final boolean[] read;

  /** A list, which the extractor finds in the result's column at this position. */
  private record UnnestedList(String name, int position, PathValueExtractor extractor) {}

  ListUnnester(Recipe recipe) {
    List<Field> sources = recipe.sources();
    this.sourceCount = sources.size();
    this.columns =
        Stream.concat(sources.stream(), recipe.unnested().stream().map(p -> pathInResult(p).get(0)))
            .toList();
    columns.forEach(column -> positions.put(column, positions.size()));
    for (List<Field> elements : recipe.unnested()) {
      List<Field> list = pathInResult(elements.subList(0, elements.size() - 1));
      String name = ResolvedFieldPaths.text(list);
      lists.add(
          new UnnestedList(
              name, positionOf(list.get(0)), PathValueExtractor.forColumn(list, name)));
    }
    this.read = new boolean[columns.size()];
    for (List<Field> path : recipe.paths()) {
      read[positionOf(pathInResult(path).get(0))] = true;
    }
  }

  /** The same path in the resulting batches, where an element is a top-level column. */
  static List<Field> pathInResult(List<Field> path) {
    int step = ResolvedFieldPaths.lastUnnesting(path);
    if (step == 0) {
      return path;
    }
    String name = ResolvedFieldPaths.text(path.subList(0, step + 1));
    String id = path.subList(0, step + 1).stream().map(Field::physicalId).toList().toString();
    return Stream.concat(
            Stream.of(new Field(name, id, path.get(step).type(), false)),
            path.stream().skip(step + 1L))
        .toList();
  }

  /** The position of a column in the resulting batches. */
  int positionOf(Field column) {
    return requireNonNull(positions.get(column));
  }

  /**
   * Hands over the resulting batches, each with the source row of each of its rows. Those are null
   * if there is nothing to unnest.
   */
  void unnest(Batch source, BiConsumer<Batch, int @Nullable []> sink) {
    if (lists.isEmpty()) {
      sink.accept(new Batch(source.rows(), source.columns().subList(0, sourceCount)), null);
      return;
    }
    Expansion expansion = new Expansion(source, sink);
    for (int row = 0; row < source.rows(); row++) {
      expansion.addSourceRow(row);
    }
    expansion.flush();
  }

  /** Collects the rows of one source batch. */
  private final class Expansion {
    private final Batch source;
    private final BiConsumer<Batch, int @Nullable []> sink;
    private final int[] sourceRows = new int[BATCH_ROWS];
    private final @Nullable Object[][] elements = new Object[lists.size()][BATCH_ROWS];

    /** The element of each list in the combination at hand. */
    private final @Nullable Object[] chosen = new Object[lists.size()];

    private int sourceRow;
    private int rowsOfSourceRow;
    private int rows;
    private long bytes;

    Expansion(Batch source, BiConsumer<Batch, int @Nullable []> sink) {
      this.source = source;
      this.sink = sink;
    }

    void addSourceRow(int row) {
      sourceRow = row;
      rowsOfSourceRow = 0;
      long rowBytes = 0;
      for (int i = 0; i < sourceCount; i++) {
        rowBytes += read[i] ? ValueSizeEstimator.of(source.columns().get(i), row) : 0;
      }
      chooseFrom(0, rowBytes);
    }

    /** Goes through the combinations of this list's elements with those of the later lists. */
    private void chooseFrom(int list, long rowBytes) {
      if (list == lists.size()) {
        addRow(rowBytes);
        return;
      }
      for (Object element : elementsOf(lists.get(list))) {
        chosen[list] = element;
        chooseFrom(
            list + 1, rowBytes + (read[sourceCount + list] ? ValueSizeEstimator.of(element) : 0));
      }
    }

    private List<?> elementsOf(UnnestedList list) {
      int position = list.position();
      Object holder =
          position < sourceCount
              ? source.columns().get(position).get(sourceRow, columns.get(position).type())
              : chosen[position - sourceCount];
      return list.extractor().extract(holder) instanceof List<?> found && !found.isEmpty()
          ? found
          : ONE_NULL;
    }

    private void addRow(long rowBytes) {
      if (++rowsOfSourceRow > MAX_ROWS_OF_ONE) {
        throw new Refusal(
            ("Unnesting %s makes over %s rows of one source row, which is the limit. Take a list"
                    + " out of fieldsToUnnest, or leave such rows out with lakesync.filter.")
                .formatted(lists.stream().map(UnnestedList::name).toList(), MAX_ROWS_OF_ONE));
      }
      for (int list = 0; list < chosen.length; list++) {
        elements[list][rows] = chosen[list];
      }
      sourceRows[rows++] = sourceRow;
      bytes += rowBytes;
      if (rows == BATCH_ROWS || (bytes > BATCH_BYTES && rows >= FEW_ROWS)) {
        flush();
      }
    }

    void flush() {
      if (rows == 0) {
        return;
      }
      int[] origins = Arrays.copyOf(sourceRows, rows);
      List<Vector> vectors = new ArrayList<>();
      for (int i = 0; i < sourceCount; i++) {
        vectors.add(repeat(source.columns().get(i), origins));
      }
      for (@Nullable Object[] ofList : elements) {
        vectors.add(new Vector.Boxed(Arrays.copyOf(ofList, rows)));
      }
      rows = 0;
      bytes = 0;
      sink.accept(new Batch(origins.length, vectors), origins);
    }
  }

  /** Strings and objects are not copied: the source's vector becomes their dictionary. */
  private static Vector repeat(Vector vector, int[] rows) {
    int[] codes = new int[rows.length];
    if (vector instanceof Vector.Bytes bytes) {
      Arrays.setAll(codes, i -> bytes.nulls().get(rows[i]) ? -1 : rows[i]);
    } else if (vector instanceof Vector.Boxed boxed) {
      Arrays.setAll(codes, i -> boxed.values()[rows[i]] == null ? -1 : rows[i]);
    } else {
      return new SelectedRowsCopier(rows).of(vector);
    }
    return new Vector.Coded(codes, vector);
  }
}
