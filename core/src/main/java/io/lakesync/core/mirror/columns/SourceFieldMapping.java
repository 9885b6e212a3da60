package io.lakesync.core.mirror.columns;

import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.List;

/**
 * A Pinot column, and the source column, or the path into one, that fills it.
 *
 * @param path the {@linkplain ResolvedFieldPaths resolved path}
 */
public record SourceFieldMapping(PinotColumn column, List<Field> path) {
  public Type sourceType() {
    return ResolvedFieldPaths.leafType(path);
  }
}
