package io.lakesync.executor.verify;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.lake.api.Type;
import java.util.BitSet;
import java.util.List;

/** Hashes the cells of a recipe's Pinot columns, alike for both sides of a comparison. */
final class CellHasher {
  private final List<PinotColumn> columns;

  /** The columns that may spell a map, whose entries a library hands over in any order. */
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

  /** A null has a value too, which queries see unless they ask for null handling. */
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
