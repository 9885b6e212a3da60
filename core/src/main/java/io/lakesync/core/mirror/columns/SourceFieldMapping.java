package io.lakesync.core.mirror.columns;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.List;

/**
 * A Pinot column, and the source column or struct field that fills it.
 *
 * @param path a source column, then the struct fields that lead down from it
 */
public record SourceFieldMapping(PinotColumn column, List<Field> path) {
  public Type sourceType() {
    return path.get(path.size() - 1).type();
  }
}
