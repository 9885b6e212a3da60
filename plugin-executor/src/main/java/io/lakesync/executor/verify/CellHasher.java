package io.lakesync.executor.verify;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.lake.api.Type;
import java.util.BitSet;
import java.util.List;

/**
 * Hashes the values of a recipe's Pinot columns, in the same way for a segment and for its source.
 */
final class CellHasher {
  private final List<PinotColumn> columns;

  /**
   * The columns whose JSON may contain a map. A library may return a map's entries in any order.
   */
  private final BitSet withMaps = new BitSet();

  CellHasher(List<PinotColumn> columns, Recipe recipe) {
    this.columns = columns;
    recipe.feeds().stream()
        .filter(feed -> hasMap(feed.sourceType()) && columns.contains(feed.column()))
        .forEach(feed -> withMaps.set(columns.indexOf(feed.column())));
    if (recipe.transforms().inputs().stream().anyMatch(in -> hasMap(in.path().get(0).type()))) {
      recipe.transforms().columns().forEach(column -> withMaps.set(columns.indexOf(column)));
    }
  }

  List<PinotColumn> columns() {
    return columns;
  }

  /** A null's stored default is hashed too, since queries without null handling see it. */
  long hash(int column, Object value, boolean isNull) {
    long hash =
        withMaps.get(column) && value instanceof String text
            ? ValueHashFunctions.ofJson(text)
            : ValueHashFunctions.of(value);
    return isNull ? ValueHashFunctions.mix(~hash) : hash;
  }

  private static boolean hasMap(Type type) {
    return type.kind() == Type.Kind.MAP || type.children().stream().anyMatch(c -> hasMap(c.type()));
  }
}
