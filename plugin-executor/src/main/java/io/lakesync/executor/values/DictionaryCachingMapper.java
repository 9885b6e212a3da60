package io.lakesync.executor.values;

import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Vector;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Applies a function to one column's vectors, batch after batch. In a dictionary-encoded vector it
 * runs once for each entry that a row refers to, and never for another: such an entry may belong to
 * a deleted row, on which the function fails.
 */
final class DictionaryCachingMapper {
  /** For vectors of Java objects, which give their values whatever the type. */
  static final Type ANY_OBJECT = Type.of(Type.Kind.VOID);

  /** Once the results take this much heap, the next batch starts afresh. */
  private static final long MAX_CACHED_BYTES = 8 << 20;

  private static final int UNSEEN = 0;
  private static final int NULL = -1;

  private final Type type;
  private final Function<@Nullable Object, @Nullable Object> function;
  private @Nullable Vector dictionary;
  private long cachedBytes;

  /**
   * For the null and then each entry: the position of its result in {@link #results}, which is
   * filled from position 1, or {@link #NULL} or {@link #UNSEEN}.
   */
  private int[] resultCodes = {};

  private Vector.Boxed results = new Vector.Boxed(new Object[0]);
  private int resultCount;

  DictionaryCachingMapper(Type type, Function<@Nullable Object, @Nullable Object> function) {
    this.type = type;
    this.function = function;
  }

  /**
   * The results as Java objects, dictionary-encoded if the vector is. Later batches may share that
   * dictionary, and add entries to it.
   */
  Vector map(Vector vector, int rows) {
    if (vector instanceof Vector.Coded coded) {
      return mapEntries(coded, rows);
    }
    @Nullable Object[] values = new Object[rows];
    for (int row = 0; row < rows; row++) {
      values[row] = function.apply(vector.get(row, type));
    }
    return new Vector.Boxed(values);
  }

  @SuppressWarnings("ReferenceEquality") // Batches that share a dictionary share the object.
  private Vector mapEntries(Vector.Coded coded, int rows) {
    if (coded.dictionary() != dictionary || cachedBytes > MAX_CACHED_BYTES) {
      dictionary = coded.dictionary();
      resultCodes = new int[capacity(coded.dictionary()) + 1];
      results = new Vector.Boxed(new Object[resultCodes.length + 1]);
      resultCount = 0;
      cachedBytes = 0;
    }
    int[] codes = new int[rows];
    for (int row = 0; row < rows; row++) {
      int slot = coded.codes()[row] + 1;
      if (resultCodes[slot] == UNSEEN) {
        resultCodes[slot] = store(function.apply(coded.get(row, type)));
      }
      codes[row] = resultCodes[slot];
    }
    return new Vector.Coded(codes, results);
  }

  private int store(@Nullable Object result) {
    if (result == null) {
      return NULL;
    }
    cachedBytes += ValueSizeEstimator.of(result);
    results.values()[++resultCount] = result;
    return resultCount;
  }

  /** No less than the dictionary's number of entries. */
  private static int capacity(Vector dictionary) {
    if (dictionary instanceof Vector.Longs longs) {
      return longs.values().length;
    }
    if (dictionary instanceof Vector.Doubles doubles) {
      return doubles.values().length;
    }
    if (dictionary instanceof Vector.Bytes bytes) {
      return bytes.offsets().length;
    }
    return dictionary instanceof Vector.Coded coded
        ? coded.codes().length
        : ((Vector.Boxed) dictionary).values().length;
  }
}
