package io.lakesync.executor.verify;

import io.lakesync.common.columns.PinotColumn;
import io.lakesync.common.columns.Recipe;
import io.lakesync.lake.api.Type;
import java.util.BitSet;
import java.util.List;
/** Hashes the cells of a recipe's Pinot columns, alike for both sides of a comparison. */
final class Cells {
  private final List<PinotColumn> columns;

  /** The columns that spell a map, whose entries a format's library may hand over in any order. */
  private final BitSet withMaps = new BitSet();

  Cells(List<PinotColumn> columns, Recipe recipe) {
    this.columns = columns;
    recipe.feeds().stream()
        .filter(feed -> hasMap(feed.sourceType()) && columns.contains(feed.column()))
        .forEach(feed -> withMaps.set(columns.indexOf(feed.column())));
  }

  List<PinotColumn> columns() {
    return columns;
  }

  /** A null has a value too, which queries see unless they ask for null handling. */
  long hash(int column, Object value, boolean isNull) {
    long hash = withMaps.get(column) ? ValueHash.ofJson((String) value) : ValueHash.of(value);
    return isNull ? ValueHash.mix(~hash) : hash;
  }

  private static boolean hasMap(Type type) {
    return type.kind() == Type.Kind.MAP || type.children().stream().anyMatch(c -> hasMap(c.type()));
  }
}
